// Searching and thinning arrays.

/**
 * The index of the first item for which `isPast` holds, as it does for all that follow.
 *
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isPast
 */
export function firstIndex(items, isPast) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * At most `limit` of the items, evenly spread.
 *
 * @template T
 * @param {T[]} items
 * @param {number} limit
 */
export function thinned(items, limit) {
  const stride = Math.ceil(items.length / limit);
  return items.filter((_, index) => index % stride === 0);
}
