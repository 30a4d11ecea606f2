// truedeck's own words, in the page's language. filters/words.lua puts them in the page.

let words;

/** The word or phrase under a key of `words/en.json`, with each `{name}` in it filled from `blanks`. */
export function word(key, blanks = {}) {
  words ??= JSON.parse(document.getElementById("td-words").textContent);
  return words[key].replace(/\{(\w+)\}/g, (blank, name) => blanks[name] ?? blank);
}
