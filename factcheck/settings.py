"""Django's settings, read from the environment. docs/configuration.md describes each variable."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ

from factcheck import environment as env
from factcheck.api_settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from factcheck.embedded.llm import CONTEXT_TOKENS

env.load_env_file()


WEB_SCHEMES = ("http", "https")

# The desk

HOME = env.home()
CACHE = env.cache()
BASE_URL = env.url("FACTCHECK_BASE_URL", WEB_SCHEMES, f"http://127.0.0.1:{env.port()}").rstrip("/")
FETCH_ALLOW = env.text("FACTCHECK_FETCH_ALLOW")
SEARXNG_URL = env.url("FACTCHECK_SEARXNG_URL", WEB_SCHEMES)
BRAVE_KEY = env.text("FACTCHECK_BRAVE_KEY")
WIKIPEDIA_CONTACT = env.text("FACTCHECK_WIKIPEDIA_CONTACT")
WIKIPEDIA_LANGUAGE = env.text("FACTCHECK_WIKIPEDIA_LANGUAGE", "en")
EMBEDDER = env.text("FACTCHECK_EMBEDDER", "Xenova/all-MiniLM-L6-v2")
JOB_LEASE_SECONDS = env.number("FACTCHECK_JOB_LEASE_SECONDS", 20)
API_RATE = env.text("FACTCHECK_API_RATE", "6000/min")
METRICS_TOKEN = env.text("FACTCHECK_METRICS_TOKEN")

# The language model

LLM_MODE = env.llm_mode(otherwise="off")
OPENAI_BASE_URL = env.url("OPENAI_BASE_URL", WEB_SCHEMES, "https://api.openai.com/v1" if LLM_MODE == "hosted" else "")
OPENAI_API_KEY = env.text("OPENAI_API_KEY")
LLM_MODEL = env.text("FACTCHECK_LLM_MODEL")
LLM_STATUS_FILE = HOME / "llm-status.json"
LLM_ANALYST_MODEL = env.text("FACTCHECK_LLM_ANALYST_MODEL")
LLM_ADVISOR_MODEL = env.text("FACTCHECK_LLM_ADVISOR_MODEL")
LLM_JUDGER_MODEL = env.text("FACTCHECK_LLM_JUDGER_MODEL")
LLM_REFLECTOR_MODEL = env.text("FACTCHECK_LLM_REFLECTOR_MODEL")
LLM_CONTEXT = env.number("FACTCHECK_LLM_CONTEXT", CONTEXT_TOKENS if LLM_MODE == "local" else 8192, minimum=1024)
LLM_TIMEOUT = env.number("FACTCHECK_LLM_TIMEOUT", 600 if LLM_MODE == "local" else 120)
LLM_SMALL = env.flag("FACTCHECK_LLM_SMALL")
LLM_BOTH_ORDERS = env.flag("FACTCHECK_LLM_BOTH_ORDERS")
LLM_DAILY_TOKENS = env.number("FACTCHECK_LLM_DAILY_TOKENS", 0, minimum=0)

# Postgres and Redis. The command line fills in the addresses of the embedded ones before this module is read.

DATABASE_URL = env.url("DATABASE_URL", ("postgresql", "postgres"))
DATABASES: dict[str, dict[str, Any]] = {}
if DATABASE_URL:
    database = environ.Env.db_url_config(DATABASE_URL)
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
    DATABASES["default"] = {**database, "CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.url("REDIS_URL", ("redis", "rediss", "unix"), f"unix://{HOME}/redis-is-not-running")
CELERY_BROKER_URL = env.broker_url(REDIS_URL)

# Security

DEBUG = False
SECRET_KEY = env.text("FACTCHECK_SECRET_KEY") or env.stored_secret("secret-key").read_text().strip()
public = urlsplit(BASE_URL)
ALLOWED_HOSTS = [str(public.hostname), "127.0.0.1", "localhost", "[::1]"]
ALLOWED_HOSTS += env.text("FACTCHECK_ALLOWED_HOSTS").replace(",", " ").split()
CSRF_TRUSTED_ORIGINS = [f"{public.scheme}://{public.netloc}"]

BEHIND_TLS_PROXY = public.scheme == "https"
if BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Joining the browsers' preload list is hard to undo, so that is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

AUTH_USER_MODEL = "factcheck.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "queue"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_CLIENT_IP_CALLABLE = "factcheck.security.client_address"

# Pages

INSTALLED_APPS = [
    "factcheck",
    "factcheck.admin_config.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "factcheck.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "factcheck.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "factcheck.urls"
WSGI_APPLICATION = "factcheck.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "factcheck.web.context.desk",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [env.ASSETS / "static"]
# Files are served from where they lie, so nobody has to run collectstatic.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
TIME_ZONE = env.time_zone("FACTCHECK_TIME_ZONE")

# Email

EMAIL_URL = env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl", "consolemail"))
EMAIL_ENABLED = bool(EMAIL_URL)
email = environ.Env.email_url_config(EMAIL_URL) if EMAIL_ENABLED else {}
vars().update(email)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.text("FACTCHECK_EMAIL_FROM", f"Factcheck Desk <desk@{public.hostname}>")

# Logs

SECRETS = [SECRET_KEY, OPENAI_API_KEY, BRAVE_KEY, METRICS_TOKEN, email.get("EMAIL_HOST_PASSWORD") or ""]
LOG_LEVEL = env.choice("FACTCHECK_LOG_LEVEL", "info", ("debug", "info", "warning", "error")).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "desk": {
            "()": "factcheck.logs.Formatter",
            "as_json": env.choice("FACTCHECK_LOG_FORMAT", "text", ("text", "json")) == "json",
            "secrets": SECRETS,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "desk"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{package: {"level": LOG_LEVEL} for package in ("factcheck", "worker", "detectors")},
        "django": {"handlers": [], "level": "WARNING"},
        # Warnings here are 404s and the like, whose paths can hold a sign-in link.
        "django.request": {"level": "ERROR"},
    },
}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
