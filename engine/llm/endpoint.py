"""A model behind an OpenAI-compatible endpoint."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from faultchain.core.settings import Settings
from faultchain.engine.llm.protocol import Category, Message, ModelError

# Room for a short answer, and for a model that thinks aloud first.
REPLY_TOKENS = 1500
# By the endpoint's URL and the model's name. Any other gets `json_schema`, which vLLM, llama.cpp
# and Ollama enforce as they decode.
PROFILES = {
    r"api\.deepseek\.com": "json_mode",
    r"api\.anthropic\.com|\bclaude": "function_calling",
    r"ollama\.com|-cloud$": "function_calling",
}
_TOOL = "answer"


@dataclass(slots=True)
class Endpoint:
    url: str
    name: str
    output: str
    timeout_s: float
    prompt_tokens: int
    api_key: str | None = field(default=None, repr=False)

    def complete(
        self, messages: Sequence[Message], schema: Mapping[str, Any], timeout_s: float
    ) -> str:
        import openai

        try:
            # The client's own timeout is for each read, which a trickle of bytes never reaches.
            reply = asyncio.run(asyncio.wait_for(self._post(messages, schema), timeout_s))
            (choice, *_) = reply.choices
            calls = choice.message.tool_calls
            text = calls[0].function.arguments if calls else choice.message.content
        except (TimeoutError, openai.APITimeoutError):
            raise ModelError(Category.TIMEOUT) from None
        except openai.APIStatusError as error:
            raise ModelError(_category(error.status_code)) from None
        except openai.APIConnectionError:
            raise ModelError(Category.UNREACHABLE) from None
        # The client does not check the shape of what a server sends.
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            raise ModelError(Category.MALFORMED) from None
        if choice.finish_reason in ("length", "content_filter"):
            raise ModelError(Category.CUT_OFF, "Your reply was too long. Be brief.")
        return text if isinstance(text, str) else ""

    async def _post(self, messages: Sequence[Message], schema: Mapping[str, Any]) -> Any:
        import openai

        # Left unset, these would be taken from OPENAI_* variables that are meant for another host.
        unsent = dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.Omit())
        async with openai.AsyncOpenAI(
            base_url=self.url,
            api_key=self.api_key or "none",
            default_headers=unsent,  # type: ignore[arg-type]
            max_retries=0,
        ) as client:
            request: dict[str, Any] = {
                "messages": [message._asdict() for message in messages],
                "max_tokens": REPLY_TOKENS,
                **_structured(self.output, schema),
            }
            return await client.chat.completions.create(model=self.name, temperature=0, **request)


def open_model(settings: Settings) -> Endpoint | None:
    url, name, key = settings.llm_url, settings.llm_model, settings.llm_api_key
    if not (url and name):
        return None
    known = (output for marks, output in PROFILES.items() if re.search(marks, f"{url} {name}"))
    usual = next(known, "json_schema")
    output = settings.llm_output or usual
    secret = key.get_secret_value() if key else None
    return Endpoint(url, name, output, settings.llm_timeout, settings.llm_tokens, secret)


def _structured(output: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """Tools or a response format, never both: many servers refuse that, or ignore one."""
    if output == "function_calling":
        return {
            "tools": [{"type": "function", "function": {"name": _TOOL, "parameters": schema}}],
            "tool_choice": {"type": "function", "function": {"name": _TOOL}},
        }
    if output == "json_mode":
        return {"response_format": {"type": "json_object"}}
    strict = {"name": _TOOL, "schema": schema, "strict": True}
    return {"response_format": {"type": "json_schema", "json_schema": strict}}


def _category(status: int) -> Category:
    if status == 429:
        return Category.RATE_LIMITED
    return Category.SERVER_ERROR if status >= 500 else Category.REFUSED
