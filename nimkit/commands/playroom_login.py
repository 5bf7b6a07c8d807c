"""How a child gets into the playroom. Voilà loads this, in place of Jupyter's own login."""

from secrets import compare_digest, token_hex
from typing import Any

from jupyter_server.auth.identity import IdentityProvider
from jupyter_server.auth.login import LoginFormHandler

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
        # A page needs this cookie as it closes, to have its kernel shut down.
        if not handler.get_cookie("_xsrf"):
            handler.set_cookie("_xsrf", token_hex(16))
        return super().get_user(handler)
