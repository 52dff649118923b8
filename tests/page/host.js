// Shows each page in a frame of its size, and logs its verdict for `browser.rs`.

/** @param {[scenario: string, width: number, height: number][]} plan */
export async function visit(plan) {
  for (const [scenario, width, height] of plan) {
    const frame = document.createElement("iframe");
    frame.sandbox.add("allow-scripts");
    frame.style.cssText = `width: ${width}px; height: ${height}px; border: 0`;
    frame.src = `${scenario}.html`;
    const verdict = verdictOf(frame);
    document.body.replaceChildren(frame);
    console.log(`@@${scenario}@@${(await verdict).replaceAll("\n", " | ").replaceAll("@@", "@ @")}@@`);
  }
}

/**
 * Meanwhile it plays the parent that a scenario asks for: it posts what the scenario wants posted,
 * and tells it what the page has said.
 *
 * @param {HTMLIFrameElement} frame
 * @returns {Promise<string>}
 */
function verdictOf(frame) {
  /** @type {unknown[]} */
  const heard = [];
  return new Promise((resolve) => {
    window.onmessage = ({ data }) => {
      if (data.verdict) resolve(data.verdict);
      if (data.explorer) heard.push(data);
      if (!data.relay) return;
      frame.contentWindow?.postMessage(data.relay, "*");
      frame.contentWindow?.postMessage({ heard }, "*");
    };
  });
}
