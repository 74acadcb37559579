"""The product's settings, on a throwaway data folder or (with NECK_TEST_DATABASE_URL) on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

import dj_database_url

os.environ.pop("DATABASE_URL", None)
os.environ["NECK_HOSTS"] = "testserver"
os.environ["NECK_DATA_DIR"] = tempfile.mkdtemp(prefix="neck-tests-")
atexit.register(shutil.rmtree, os.environ["NECK_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# These two would cost the test client an event loop for each request. It asks for no static file and no gzip.
MIDDLEWARE.remove("config.django_hooks.CompressionMiddleware")  # noqa: F405
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")  # noqa: F405
if "NECK_TEST_DATABASE_URL" in os.environ:
    DATABASES = {"default": dj_database_url.config("NECK_TEST_DATABASE_URL")}
