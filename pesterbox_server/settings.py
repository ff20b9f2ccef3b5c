import math
import os
import pkgutil
import warnings
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import dj_database_url

import sandbox_sites
from pesterbox.errors import PesterboxError
from pesterbox_server.cluster import Cluster
from pesterbox_server.home import home_folder, secret, secret_key
from pesterbox_server.limits import cores, max_live, origins, whole_number

_PACKAGE = Path(__file__).parent
# A wheel carries the shared templates and static files inside this package; a checkout has them at its top.
_SHARED = _PACKAGE / "shared" if (_PACKAGE / "shared").exists() else _PACKAGE.parent

HOME = home_folder()
API_KEY = secret("api_key")
SECRET_KEY = secret_key()
DEBUG = False

SANDBOX_DOMAIN = os.environ.get("PESTERBOX_SANDBOX_DOMAIN", "").lower().lstrip("*.") or "localhost"
ALLOWED_HOSTS = [".local", f".{SANDBOX_DOMAIN}", "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("PESTERBOX_ALLOWED_HOSTS", "").replace(",", " ").split()
RECORD_SCREENSHOTS = os.environ.get("PESTERBOX_RECORD_SCREENSHOTS") != "0"
_MEGABYTES = {"window": 600, "headless": 50, "cdp": 300, "firefox": 800, "webkit": 600}
MAX_LIVE = {kind: max_live(kind, size) for kind, size in _MEGABYTES.items()}
# A worker keeps one core busy at most, and its browser needs about two more.
DEFAULT_WORKERS = whole_number("PESTERBOX_WORKERS", default=min(math.ceil(cores() / 2), 64))
WORKERS = 1  # until the server has forked
IS_ON_LOOPBACK = False  # until the server has bound its socket
SITE_ORIGINS = origins("PESTERBOX_SITE_ORIGINS")
IDLE_SECONDS = whole_number("PESTERBOX_IDLE_SECONDS", default=30 * 60)
ANSWER_TIMEOUT = whole_number("PESTERBOX_ANSWER_SECONDS", default=60)
WARM_WINDOWS = whole_number("PESTERBOX_WARM_WINDOWS", default=1, least=0)
TASK_PACKAGES = ["task_catalogue", *os.environ.get("PESTERBOX_TASKS", "").replace(",", " ").split()]
UNLISTED_TASKS = "outside_site.task.task_named"
LOOK_FOLDERS = [Path(each).resolve() for each in os.environ.get("PESTERBOX_LOOKS", "").split(",") if each]

INSTALLED_APPS = [
    "pesterbox_server",
    "pesterbox_server.review",  # before the admin, whose templates it extends
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "episodes",
    "interruptions",
    "consent",
    *(f"sandbox_sites.{site.name}" for site in pkgutil.iter_modules(sandbox_sites.__path__)),
    *(point.module for point in entry_points(group="pesterbox.sites")),
    "outside_site",
    "sandbox_devices",
    "sandbox_devices.android.config.Android",
    "sandbox_devices.android.tablet.config.AndroidTablet",
    "sandbox_devices.desktop",
    "sandbox_devices.desktop.config.MacSite",
    "sandbox_devices.desktop.config.WindowsSite",
    "sandbox_devices.ios.config.IPhoneSite",
    "sandbox_devices.ios.config.IPadSite",
    "grading",
    "judgement",
    "pesterbox_server.runner",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pesterbox_server.runner.outages.fail_episode_on_outage",
    "episodes.middleware.SandboxMiddleware",
    "sandbox_sites.common.middleware.replay_repeated_forms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "consent.middleware.watch_consent_cookies",
    "interruptions.middleware.InterruptionMiddleware",
]

ROOT_URLCONF = "pesterbox_server.urls"
ASGI_APPLICATION = "pesterbox_server.asgi.application"

REDIS_URL = os.environ.get("REDIS_URL", "")
REDIS_TIMEOUT = whole_number("PESTERBOX_REDIS_TIMEOUT", default=60)
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "pesterbox_server.hints.SiblingLayer"}}
if REDIS_URL:
    # Its reads block for 5 s, and so need longer than that to time out. All of a process's calls share one capacity.
    _redis = {"hosts": [{"address": REDIS_URL, "socket_timeout": 30, "max_connections": 10_000}], "capacity": 100_000}
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "pesterbox_server.redis_hints.RelayingLayer", "CONFIG": {"url": REDIS_URL}},
        "calls": {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": _redis},
    }

DATABASE_URL = os.environ.get("DATABASE_URL", "")
if DATABASE_URL and not DATABASE_URL.startswith(("postgres://", "postgresql://")):
    raise PesterboxError("DATABASE_URL must name a PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME does.")
_database: dict[str, Any] = (
    dict(dj_database_url.parse(DATABASE_URL)) if DATABASE_URL else Cluster(HOME).connection_settings
)
_database["OPTIONS"] = {**_database.get("OPTIONS", {}), "pool": {"min_size": 1, "max_size": 16}}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_SHARED / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"lucide": "sandbox_sites.common.templatetags.icons"},
            "builtins": [
                "django.templatetags.static",
                "consent.templatetags.consent",
                "interruptions.templatetags.wording",
                "sandbox_sites.common.templatetags.icons",
                "sandbox_sites.common.templatetags.menus",
                "sandbox_sites.common.templatetags.money",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "episodes.context.sandbox",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_SHARED / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
# WhiteNoise reads files synchronously. They are small, and Django copes.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
MEDIA_ROOT = HOME / "media"
S3_BUCKET = os.environ.get("PESTERBOX_S3_BUCKET", "")
STORAGES = {
    "default": {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": {"bucket_name": S3_BUCKET}}
    if S3_BUCKET
    else {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MAX_BODY_SIZE = 20 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20  # a form's text, which may be a million characters of four bytes

CSRF_FAILURE_VIEW = "episodes.middleware.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # a sign-in pop-up talks to the page that opened it
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend", "sesame.backends.ModelBackend"]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
OTP_TOTP_ISSUER = "Pesterbox"
SESAME_ONE_TIME = True
SESAME_MAX_AGE = 24 * 3600

if os.environ.get("PESTERBOX_HTTPS") == "1":  # behind a proxy that ends TLS
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    # The proxy redirects to HTTPS. Django can't, because managed browsers reach it over plain HTTP, on loopback.
    SILENCED_SYSTEM_CHECKS = ["security.W008"]

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["pesterbox_server.runner.api.access.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["pesterbox_server.runner.api.access.OperatorOnly"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "pesterbox_server.runner.api.errors.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "pesterbox_server.runner.api.errors.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pesterbox",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["pesterbox_server.runner.api.access.OperatorOnly"],
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request is the caller's news, and it has been told.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
