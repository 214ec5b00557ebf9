"""Recognise what a site shows in place of the page: a sign-in form, a bot challenge or a "not found" notice.

Real articles mention such things too. So a verdict takes two signs, such as little text and a telling title.
"""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from factcheck.outbound.client import Reply
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.document import Document

_LONGEST_WALL = 1500  # characters
_LONGEST_NOTICE = 400  # a page this short that addresses the visitor says nothing else

_TITLE_SEPARATOR = re.compile(r"\s[-–—·•/:]+\s|[|｜]|\n")
_DEEP_PATH = re.compile(r"(?!.*/(?:index|default|home)\b)/[^/]*(?:/|-[^/-]+-)[^/].*")
_SIGN_IN_PATH = re.compile(
    r"/(?:log[-_]?(?:in|on)|sign[-_]?(?:in|on)|servicelogin|wp-login|authwall|authorize|sso|connexion|anmelden)"
    r"(?:\.\w+|/identifier)?/?(?:;.*)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Wall:
    kind: FailureKind
    message: str
    heading: str  # pattern for a whole part of the title, or the whole first line
    wording: str  # pattern for what such a page tells its visitor
    bare_length: int = 30  # up to this much text, the heading is enough; small where it could be a news headline

    def error(self) -> FetchError:
        return FetchError(self.kind, self.message)

    def heads(self, document: Document) -> bool:
        parts = _TITLE_SEPARATOR.split(document.title + "\n" + document.text.partition("\n")[0])
        return any(re.fullmatch(rf"\W*(?:{self.heading})\W*", part, re.IGNORECASE) for part in parts)

    def matches(self, document: Document) -> bool:
        text = document.text
        if self.heads(document):
            return len(text) <= self.bare_length or bool(re.search(self.wording, text, re.IGNORECASE))
        opening = rf"\W*(?:(?:sorry|oops|please)\W+)*(?:{self.wording})"
        return len(text) <= _LONGEST_NOTICE and bool(re.match(opening, text, re.IGNORECASE))


_SIGN_IN = _Wall(
    FailureKind.LOGIN_REQUIRED,
    "Login required: the site shows this page only to people who are signed in.",
    heading=r"(?:please )?(?:log|sign)[ -]?(?:in|on)(?: required| or (?:sign up|register)| to(?: \w+){1,2})?"
    r"|subscribe to (?:read|continue)|subscribers only|anmelden|anmeldung|connexion|se connecter|iniciar sesión"
    r"|entrar|accedi|вход|войти|登录|登入|ログイン|로그인|تسجيل الدخول",
    wording=r"(?:(?:log|sign) ?in|subscribe)(?: or \w+(?: up)?)? to (?:continue|read|view|see|access)\b"
    r"|you (?:must|need to|have to) (?:be (?:logged|signed)|log|sign) ?in|forgot(?:ten)? (?:your )?password"
    r"|this (?:article|content|story|page) is (?:only |available |reserved )*(?:for|to) (?:subscribers|members)",
    bare_length=150,
)
_CHALLENGE = _Wall(
    FailureKind.BLOCKED,
    "The site turns away automatic visitors. It may still open in your browser.",
    heading=r"just a moment|attention required|access denied|access to this page has been denied|(?:403 )?forbidden"
    r"|are you a (?:robot|human)|(?:security|robot|bot) check|human verification|captcha|pardon our interruption"
    r"|one more step|ddos-guard|making sure you.re not a bot|checking your browser|请稍候|安全验证",
    wording=r"checking (?:your browser|if the site connection)|enable javascript and cookies"
    r"|(?:verify(?:ing)?|confirm|prove) (?:that )?you(?: are|.re) (?:a |not a )?(?:human|robot|bot)"
    r"|you (?:don.t|do not) have permission to access"
    r"|you have been blocked|complete the (?:security check|captcha)|unusual (?:traffic|activity) from your"
    r"|enable js and disable any ad|think you were a bot",
)
_MISSING = _Wall(
    FailureKind.NOT_FOUND,
    "The page was not found. It may have been moved or removed.",
    heading=r"(?:oops\W+)?(?:error )?(?:404\W*)?(?:error\W*)?(?:(?:page|file|article|content) )?not found(?:\W*404)?"
    r"|(?:error )?404(?: error)?|seite nicht gefunden|page (?:introuvable|non trouvée)|página (?:no|não) encontrada"
    r"|pagina non trovata|страница не найдена|页面不存在|找不到(?:网页|網頁|页面|頁面)|ページが見つかりません"
    r"|페이지를 찾을 수 없습니다|الصفحة غير موجودة",
    wording=r"(?:the|this|that) (?:requested )?(?:page|url|article(?= you))(?: (?:that )?you[\w'’ ]{1,25}?)?"
    r" (?:(?:could|can|does|was|is) ?n.?t (?:be )?(?:found|exist|available)|no longer exists|is no longer available"
    r"|(?:has|may have|might have) been (?:re)?moved)(?! (?:to|by|after|from) )"
    r"|we (?:could|can) ?n?.?t (?:seem to )?find (?:the|that|this) page"
    r"|(?:die )?(?:angeforderte |gesuchte )?seite (?:\w+ ){1,3}nicht|la page (?:que vous|demandée)|la página que busca",
    bare_length=_LONGEST_NOTICE,
)
_NEEDS_SCRIPTS = _Wall(
    FailureKind.NO_TEXT,
    "There is no readable text: the page needs JavaScript to show it.",
    heading=r"loading|redirecting|javascript is (?:required|disabled|not available)",
    wording=r"(?:you (?:need to|must) )?(?:enable|turn on) javascript"
    r"|javascript (?:is|must be) (?:required|disabled|enabled)"
    r"|this (?:site|website|page|app) (?:requires|needs) javascript",
)
_WALL_BY_STATUS = {401: _SIGN_IN, 402: _SIGN_IN, 403: _CHALLENGE, 404: _MISSING, 410: _MISSING}


def check_status(reply: Reply) -> None:
    if reply.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in reply.headers:
        raise _CHALLENGE.error()
    if wall := _WALL_BY_STATUS.get(reply.status):
        raise wall.error()
    if reply.status == 429:
        raise FetchError(FailureKind.BLOCKED, "The site is limiting our requests (HTTP 429). Try again later.")
    if not 200 <= reply.status < 300:
        raise FetchError(FailureKind.HTTP_ERROR, f"The site answered with an error (HTTP {reply.status}).")


def check_content(document: Document, asked_url: str, final_url: str) -> None:
    asked, final = urlsplit(asked_url), urlsplit(final_url)
    is_short = len(document.text) <= _LONGEST_WALL
    at_sign_in = bool(_SIGN_IN_PATH.search(final.path))
    sent_to_sign_in = at_sign_in and not _SIGN_IN_PATH.search(asked.path)
    if sent_to_sign_in and (is_short or document.asks_password):
        raise _SIGN_IN.error()
    if _sent_to_front_page(asked, final):
        raise FetchError(FailureKind.NOT_FOUND, "The page was not found: the site shows its front page instead.")
    if not is_short:
        return
    if document.asks_password and (at_sign_in or not document.text or _SIGN_IN.heads(document)):
        raise _SIGN_IN.error()
    for wall in (_SIGN_IN, _CHALLENGE, _MISSING, _NEEDS_SCRIPTS):
        if wall.matches(document):
            raise wall.error()


def _sent_to_front_page(asked: SplitResult, final: SplitResult) -> bool:
    """Short links and aliases such as /home may lead there on purpose; a deep link on the same host does not."""
    same_host = asked.netloc.removeprefix("www.") == final.netloc.removeprefix("www.")
    return same_host and final.path in ("", "/") and not final.query and bool(_DEEP_PATH.fullmatch(asked.path))
