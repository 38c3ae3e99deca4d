// Keeps the service's plain text, which holds users' names, from being read as markup.

// What some adapter passes on as it is, even from a text element. Each matches where the markup
// can be broken: a backslash would not do, since most adapters escape it.
const markup = [
  /<(?=\S)/, // <@1> and <at …>
  /@(?=\w)/, // @everyone and @username
  /&(?=#?\w+;)/, // &lt;
  /:(?=[\w+-]+:)/, // :smile:
  /\](?=\()/, // [a link](…)
  /^(?= *(?:[#>+=[-]|\d+[.)] ))/, // A heading, a quote, or a list, which would be renumbered.
];
const anyMarkup = new RegExp(markup.map(({ source }) => source).join("|"), "gm");
const zeroWidthSpace = "\u200b";

// Feishu's adapter escapes nothing, and Feishu is reported to show a backslash. So these become
// their full-width twins. An underscore within a word, as in a link, starts no emphasis.
const feishuMarkup = /[*~`\\]|(?<![a-z\d])_|_(?![a-z\d])/gi;
const toFullWidth = (/** @type {string} */ mark) =>
  String.fromCharCode(mark.charCodeAt(0) + 0xfee0);

// Discord refuses over 2,000 characters, escapes included. The rest is room for suggestions.
const maxMessageLength = 1700;
const escapedByDiscord = /[\\*_`~|()[\]]/g;

/**
 * @param {string} text
 * @param {string} platform
 */
function plain(text, platform) {
  const broken = text.replace(anyMarkup, `$&${zeroWidthSpace}`);
  if (["lark", "feishu"].includes(platform)) return broken.replace(feishuMarkup, toFullWidth);
  // Before a space, this adapter parts either sign from the backslash that it gave it.
  if (platform === "dingtalk") return broken.replace(/[*-](?= )/g, `$&${zeroWidthSpace}`);
  return broken;
}

/**
 * Cuts between lines, into messages that every platform takes.
 * @param {string} text
 */
function split(text) {
  const messages = [""];
  let room = maxMessageLength;
  for (const line of text.split(/^/m)) {
    const length = plain(line, "discord").replace(escapedByDiscord, "\\$&").length;
    if (length > room) {
      messages.push("");
      room = maxMessageLength;
    }
    messages[messages.length - 1] += line;
    room -= length;
  }
  return messages.map((message) => message.trim()).filter(Boolean);
}

module.exports = { plain, split };
