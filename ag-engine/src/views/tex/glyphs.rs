//! The characters outside ASCII that LaTeX can make from Computer Modern, with no package.

/// Each word is a character, and then what makes it in a formula.
const FORMULAS: &str = r"
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ɛ\varepsilon ζ\zeta η\eta θ\theta
    ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma
    ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
    ά\acute\alpha έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o} ύ\acute\upsilon
    ώ\acute\omega ϊ\ddot\iota ϋ\ddot\upsilon
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
    →\rightarrow ←\leftarrow ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow
    ⇔\Leftrightarrow ↦\mapsto ⟶\rightarrow ⟹\Rightarrow ↗\nearrow ↘\searrow
    •\bullet ∙\bullet ·\cdot ⋅\cdot ∘\circ °^\circ ×\times ÷\div ±\pm −- ∗* ⋆\star ⊕\oplus
    ⊗\otimes √\surd ∞\infty ∂\partial ∇\nabla ∑\Sigma ∏\Pi ℓ\ell
    ≤\leq ≥\geq ≠\neq ≡\equiv ≈\approx ∼\sim ≺\prec ≻\succ ≐\doteq ∈\in ∉\notin ∋\ni ⊂\subset
    ⊃\supset ⊆\subseteq ⊇\supseteq ⊑\sqsubseteq ∪\cup ∩\cap ⊔\sqcup ⊓\sqcap ∖\setminus ∅\emptyset
    ¬\neg ∧\wedge ∨\vee ∀\forall ∃\exists ⊢\vdash ⊣\dashv ⊨\models ⊤\top ⊥\bot ∣\mid │\mid ‖\| ∥\|
    ⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil «\scriptstyle\ll »\scriptstyle\gg
    ‹\scriptstyle\langle ›\scriptstyle\rangle …\ldots ⋯\cdots †\dagger ‡\ddagger §\mathsection
    ¶\mathparagraph ′^\prime ″^{\prime\prime} ‴^{\prime\prime\prime}
    ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9 ₊_+ ₋_- ₐ_a ₑ_e ᵢ_i ⱼ_j ₖ_k ₘ_m ₙ_n ₓ_x
    ⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁺^+ ⁻^- ⁱ^i ⁿ^n";

/// Each word is a character, and then what makes it in text. Some Greek capitals look like Latin ones.
const TEXTS: &str = r"
    ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ı\i ł\rmfamily\l Ł\rmfamily\L ¡\textexclamdown
    ¿\textquestiondown £\usefont{OT1}{cmr}{m}{it}\symbol{36}
    ‘\rmfamily\textquoteleft ’\rmfamily\textquoteright “\rmfamily\textquotedblleft
    ”\rmfamily\textquotedblright –\rmfamily\textendash —\rmfamily\textemdash
    ␣\usefont{OT1}{cmtt}{m}{n}\symbol{32}
    ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX";

/// A combining mark, its command, the letters that have it, and the same letters without it. The
/// typewriter font lacks two of the accents, and no font here has an ogonek.
const ACCENTS: [(char, &str, &str, &str); 15] = [
    ('\u{300}', r"\`", "ÀÈÌÒÙàèìòùỲỳ", "AEIOUaeiouYy"),
    ('\u{301}', r"\'", "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"),
    ('\u{302}', r"\^", "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"),
    ('\u{303}', r"\~", "ÃÑÕãñõĨĩŨũẼẽỸỹ", "ANOanoIiUuEeYy"),
    ('\u{304}', r"\=", "ĀāĒēĪīŌōŪū", "AaEeIiOoUu"),
    ('\u{306}', r"\u", "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"),
    ('\u{307}', r"\rmfamily\.", "ĊċĖėĠġİŻż", "CcEeGgIZz"),
    ('\u{308}', r#"\""#, "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"),
    ('\u{30a}', r"\r", "ÅåŮů", "AaUu"),
    ('\u{30b}', r"\rmfamily\H", "ŐőŰű", "OoUu"),
    ('\u{30c}', r"\v", "ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz"),
    ('\u{323}', r"\d", "ẠạẸẹỊịỌọỤụỴỵ", "AaEeIiOoUuYy"),
    ('\u{326}', r"\textcommabelow", "ȘșȚț", "SsTt"),
    ('\u{327}', r"\c", "ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt"),
    ('\u{328}', r"\rlap{\kern.25em\lower.5ex\hbox{\tiny{c}}}", "ĄąĘęĮįŲų", "AaEeIiUu"),
];

/// The marks from this one on go under their letter.
const FIRST_BELOW: char = '\u{323}';

#[derive(Clone, Copy)]
pub(super) struct Accent {
    /// It takes the letter as its argument.
    pub command: &'static str,
    pub is_above: bool,
}

pub(super) fn formula(c: char) -> Option<&'static str> {
    look_up(FORMULAS, c)
}

pub(super) fn text(c: char) -> Option<&'static str> {
    look_up(TEXTS, c)
}

fn look_up(table: &'static str, c: char) -> Option<&'static str> {
    let (_, after) = table.split_once(c)?;
    after.split_ascii_whitespace().next()
}

/// The accent that a combining mark stands for.
pub(super) fn combining(mark: char) -> Option<Accent> {
    let &(_, command, ..) = ACCENTS.iter().find(|accent| accent.0 == mark)?;
    Some(Accent { command, is_above: mark < FIRST_BELOW })
}

/// An accented letter as its accent and its plain letter.
pub(super) fn decomposed(c: char) -> Option<(Accent, char)> {
    ACCENTS.iter().find_map(|&(mark, _, accented, plain)| {
        let (_, letter) = accented.chars().zip(plain.chars()).find(|pair| pair.0 == c)?;
        Some((combining(mark)?, letter))
    })
}
