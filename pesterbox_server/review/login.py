from urllib.parse import urlencode

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.urls import reverse
from sesame.utils import get_parameters

OPERATOR = "operator"


def login_link(then: str) -> str:
    """Returns a path that logs in, once, whoever can run commands on this home folder."""
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    operator, _ = User.objects.get_or_create(username=OPERATOR, defaults=defaults)
    return f"{reverse('login-link')}?{urlencode({**get_parameters(operator), 'next': then}, safe='/')}"
