"""Checks the services that several machines share besides the database."""

from django.conf import settings

from pesterbox.errors import PesterboxError


def require_shared_services(what: str) -> None:
    if missing := [name for name in ("DATABASE_URL", "REDIS_URL") if not getattr(settings, name)]:
        raise PesterboxError(f"{what} needs {' and '.join(missing)}, the same on every machine.")


def check_shared_services() -> None:
    if settings.REDIS_URL:
        _check_redis()
    if settings.S3_BUCKET:
        _check_bucket()


def _check_redis() -> None:
    from redis import Redis, RedisError  # slow to import, and one machine has no use for it

    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=10) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise PesterboxError(f"Can't reach Redis: {str(error).rstrip('.')}. Check REDIS_URL.") from None


def _check_bucket() -> None:
    try:
        import boto3
        from botocore.exceptions import BotoCoreError, ClientError
    except ImportError:
        raise PesterboxError('PESTERBOX_S3_BUCKET needs the s3 extra: pip install ".[s3]"') from None
    try:
        boto3.client("s3").head_bucket(Bucket=settings.S3_BUCKET)
    except (BotoCoreError, ClientError) as error:
        advice = "Check PESTERBOX_S3_BUCKET, AWS_ENDPOINT_URL and the AWS credentials"
        raise PesterboxError(f"Can't use the bucket {settings.S3_BUCKET!r}: {error}. {advice}.") from None
