"""The playroom's login and kernels. Voilà loads these, in place of Jupyter's own."""

from datetime import UTC, datetime, timedelta
from secrets import compare_digest, token_hex
from typing import Any

from jupyter_server.auth.identity import IdentityProvider
from jupyter_server.auth.login import LoginFormHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

# Voilà's page would wait for style sheets from the internet, which a school's network may hold up.
NOTHING_FROM_OUTSIDE = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws:; frame-ancestors 'self'"
)
LONGEST_LOAD = timedelta(minutes=2)
PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The playroom</title>
<link rel="icon" href="data:,">
<style>
  body {{ margin: 15vh 16px; background: #fff6e0; color: #1a2230; text-align: center; }}
  body, input, button {{ font: 700 28px/1.4 system-ui, sans-serif; }}
  input, button {{ margin: 12px; padding: 12px 24px; border-radius: 16px; }}
  input {{ width: 8em; border: 2px solid #1558c0; text-align: center; }}
  button {{ border: 0; background: #0b6b4b; color: white; }}
</style>
<form method="post">
  {hidden}
  <label>{words}<br>
    <input name="password" autocapitalize="none" autocomplete="off" spellcheck="false" autofocus>
  </label>
  <button>Let me in</button>
</form>
"""
ASK, ASK_AGAIN = "Type the letters from the end of the link.", "Not quite. Try the letters again."


class OneBox(LoginFormHandler):
    def _render(self, message: object = None) -> None:
        self.write(PAGE.format(hidden=self.xsrf_form_html(), words=ASK_AGAIN if message else ASK))


class PlayroomLogin(IdentityProvider):
    def get_handlers(self) -> list[tuple[str, object]]:
        return [("/login", OneBox)]

    def process_login_form(self, handler: Any) -> Any:
        """A tablet's keyboard adds capitals and spaces, and the token has neither."""
        typed = "".join(handler.get_argument("password", "").lower().split())
        is_right = compare_digest(typed.encode(), self.token.encode())
        return self.generate_anonymous_user(handler) if is_right else None

    def get_user(self, handler: Any) -> Any:
        """Every request comes here first."""
        handler.set_header("Content-Security-Policy", NOTHING_FROM_OUTSIDE)
        # A page needs this cookie as it closes, to have its kernel shut down.
        if not handler.get_cookie("_xsrf"):
            handler.set_cookie("_xsrf", token_hex(16))
        return super().get_user(handler)


class PlayroomKernels(AsyncMappingKernelManager):
    """A page that is left while it loads cannot ask for its kernel to be shut down."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._shown: set[str] = set()

    def notify_connect(self, kernel_id: str) -> None:
        self._shown.add(kernel_id)
        super().notify_connect(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        now = datetime.now(UTC)
        idle = now - getattr(self.get_kernel(kernel_id), "last_activity", now)
        if kernel_id not in self._shown and idle > LONGEST_LOAD:
            await self.shutdown_kernel(kernel_id)
        else:
            await super().cull_kernel_if_idle(kernel_id)
