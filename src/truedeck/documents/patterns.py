"""Pandoc's inline syntax, as far as it decides what is seen and what is a mark."""

import re

# It ends at the first dollar sign, which must have no space before it and no digit after it.
MATH = (
    r"\$\$(?:(?!\$\$).)++\$\$"
    r"|\$(?![\s$])(?:\\text\{(?:[^{}]|\{[^{}]*+\})*+\}|\\.|[^\s\\$]|[ \t]*+\n|\s++(?!\$))++\$(?!\d)"
)
# Pandoc passes these on as raw TeX, and a page shows them as math.
_ENVIRONMENTS = "align(?:ed)?(?:at)?|flalign|equation|eqnarray|gather(?:ed)?|multline|split|cases|(?:sub)?array|CD"
ENVIRONMENT = rf"\\begin\{{(?:{_ENVIRONMENTS}|(?:[pbBvV]|small)?matrix)\*?\}}"
_TAG = r"""</?[a-zA-Z][\w:-]*+(?:\s++[a-zA-Z_:][\w:.-]*+(?:\s*=\s*(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+)*+\s*+/?>"""
_URL = r"\b(?:https?://|www\.|doi:\s?|arXiv:\s?)[^\s<>\[\]]++"
_STRAY = r"""\{(?:[^{}\n]{0,80}[\s,])?(?:v|claim)\s*= | \{(?:v|claim)(?:\}|:) | \\(?:val|lit)(?![a-zA-Z])"""
_LOCATOR = r",?\ (?:(?:pp?|chaps?|ch|secs?|vol)\.\s*)?\d+(?:(?:\.|-{1,2}|–|,\ )\d+)*+(?=[\];])"

_IN_HTML = rf"""
    (?P<unseen> <!-- | <(?i:script|style)\b )
  | (?P<verbatim> <(?i:pre)\b[^<>]*+> )
  | (?P<tag> {_TAG} )
  | (?P<entity> &\#?\w++; )
  | (?P<stray> {_STRAY} )
"""
_SHORTCODE = r"\{\{<(?:(?!>\}\}|\{\{<).)*+>\}\}"
HTML = re.compile(rf"(?P<exempt> {_URL} | {_SHORTCODE} ) | {_IN_HTML}", re.VERBOSE | re.DOTALL)
MARKDOWN = re.compile(
    rf"""(?=[\\`$<&{{\[\]!^@:hwda])(?:
    (?P<escape> \\[^\w] )
  | (?P<code> `++ )
  | (?P<math> {MATH} )
  | (?P<environment> {ENVIRONMENT} )
  | (?P<notes> (?<!:):{{3,}}+[ \t]*+(?:notes\b|\{{[^{{}}\n]*\.notes\b) )
  | (?P<exempt> {_SHORTCODE} | {_URL} | <(?:[a-zA-Z]++:|[\w.+-]++@)[^\s<>]++> | \[\^[^\s\[\]]++\]
      | (?<!\w)@[^\W\d](?:\w|[:./-](?=\w))*+(?:{_LOCATOR})?+ | (?<!\w):[a-z0-9_+]++:(?!\w) )
  | {_IN_HTML}
  | (?P<label> \{{(?=\s*(?:[#.][a-zA-Z]|tbl-)) )
  | (?P<open> [!^]?\[(?!\^) )
  | (?P<close> \] )
    )""",
    re.VERBOSE | re.DOTALL,
)

DESTINATION = re.compile(
    r"""\(\s*+(?P<url> <[^<>]*+> | (?:\\.|[^\s()\\]|\([^()]*+\)|\ ++(?!["')]))*+ )
    \s*+(?P<title> "(?:\\.|[^"\\])*+" | '(?:\\.|[^'\\])*+' )?\s*+\)""",
    re.VERBOSE | re.DOTALL,
)
FIGURE = re.compile(r"(?:^<?|/)artifacts/figures/(.+?)(?:\.svg)?>?$")
EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|~~)(?![\s*_])((?:(?!\1).|(?<=\\).)+)(?<![\s\\])\1", re.DOTALL)
NEARLY_CLAIM = re.compile(r"(?:data-)?c[lai]{2,3}m(?:s|e|ed)?", re.IGNORECASE)
RAW_FORMAT = re.compile(r"\{=(\w+)\}")
HTML_FORMATS = ("html", "html5", "revealjs")
TEX_FORMATS = ("tex", "latex")
HTML_BLOCK_END = re.compile(r"(?:</?(?:div|p|table|[uo]l|center|section|aside|details|figure)\b[^<>]*>)\s*$")
HTML_CELL = re.compile(r"<td\b[^<>]*>\s*(\d)\s*(?=</td>|</tr>|<td\b)", re.IGNORECASE)
HTML_SCRIPT = re.compile(r"<su[bp]>([-−]?\d+)</su[bp]>", re.IGNORECASE)
