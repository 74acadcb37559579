"""With DATABASE_URL the app is hosted; without it, it runs on a laptop and needs no settings at all."""

import os
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config import environment

HOSTED = bool(os.environ.get("DATABASE_URL"))
RELEASE = os.environ.get("NECK_RELEASE") or environment.release()
HOST_NAMES = environment.listed("NECK_HOSTS")
BOUND_HOST = os.environ.get("NECK_BOUND_HOST", "")  # set by the launcher when it listens on one address only
PUBLIC_URL = os.environ.get("NECK_PUBLIC_URL", "")  # set by the launcher, from --public-url
SIGN_UP_OPEN = HOSTED and os.environ.get("NECK_SIGN_UP") == "open"
DEBUG = False

DATABASES: dict[str, Any]
if HOSTED:
    import dj_database_url

    SECRET_KEY = os.environ.get("NECK_SECRET_KEY", "")
    if len(SECRET_KEY) < 50:
        raise ImproperlyConfigured("Hosting needs NECK_SECRET_KEY: at least 50 random characters.")
    if not HOST_NAMES or "*" in HOST_NAMES:
        raise ImproperlyConfigured("Hosting needs NECK_HOSTS: the site’s host names, separated by commas.")
    DATABASES = {"default": dj_database_url.config(conn_health_checks=True)}
    if DATABASES["default"]["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must name a PostgreSQL database (postgres://…).")
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 10, "timeout": 10}
    ALLOWED_HOSTS = HOST_NAMES
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS is for this host alone. These two checks ask for includeSubDomains and preload, which would lock
    # browsers out of any of a club's other sites that has no TLS.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    DATA_DIR = environment.data_folder()
    SECRET_KEY = environment.own_secret_key(DATA_DIR)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / environment.DATABASE_NAME,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Without fullfsync, macOS reports a write as done while it is still in the drive's cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    }
    ALLOWED_HOSTS = ["*"]  # this list cannot say "any IP address", so GuardMiddleware checks the name
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # over plain http, browsers only complain of it
    SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

INSTALLED_APPS = [
    "config",  # before staticfiles, so that its runserver wins
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "vehicles",
    "chases",
]
MIDDLEWARE = [
    "config.django_hooks.CompressionMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "config.middleware.GuardMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.ProblemMiddleware",
]
if PUBLIC_URL:
    MIDDLEWARE.insert(0, "config.tunnel.TunnelMiddleware")
    SECURE_PROXY_SSL_HEADER = ("NECK_TUNNEL", "yes")  # that middleware sets it, and no header can
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [environment.ASSETS / "templates"],
        "OPTIONS": {
            "environment": "config.jinja.environment",
            "context_processors": ["django.contrib.messages.context_processors.messages"],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.Jinja2"

STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 365 * 24 * 60 * 60

LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Cookies ignore ports, so Django's usual names would clash with other apps on this machine.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "neck_session", "neck_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "chases.views.problems.forged"
DATA_UPLOAD_MAX_MEMORY_SIZE = 11 * 1024 * 1024  # pasted cells, up to the import's own limit

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
TIME_ZONE = environment.time_zone()  # so that a Friday game is dated Friday
TEST_RUNNER = "config.testing.PytestRunner"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is no fault of the server's, and its address may hold a code.
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "django.security")},
}
