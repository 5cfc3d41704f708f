"""A model behind an OpenAI-compatible endpoint."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from faultchain.core.errors import InputError
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.engine.llm.protocol import Category, Message, ModelError

# Room for a short answer. vLLM refuses a limit that does not fit in the model's context.
REPLY_TOKENS = 1500
# For a model that is seen to think first, since its thoughts count towards the limit.
THINKING_TOKENS = 16_000
# Enough for an endpoint's reason. The rest of a long one quotes the request.
LONGEST_REASON = 300
USUAL_OPTIONS = {"max_tokens": REPLY_TOKENS, "temperature": 0}
# For an endpoint that asks for `max_completion_tokens`. More effort would outlast the timeout.
REASONING_OPTIONS = {"max_completion_tokens": THINKING_TOKENS, "reasoning_effort": "low"}
# The options that a request can do without.
_OPTIONAL = ("temperature", "reasoning_effort")
# By the endpoint's URL and the model's name. Any other gets `json_schema`, which vLLM, llama.cpp
# and Ollama enforce as they decode.
PROFILES = {
    r"api\.deepseek\.com": "json_mode",
    r"api\.anthropic\.com|\bclaude": "function_calling",
    r"ollama\.com|-cloud$": "function_calling",
}
# vLLM names both options too, of a limit that is too large.
_WANTS_NEW_LIMIT = re.compile(r"(?i)\buse\W+max_completion_tokens|unsupported\W+\w+\W+max_tokens")
_TOOL = "answer"


@dataclass(slots=True)
class Endpoint:
    """A `LanguageModel` that is reached through an OpenAI-compatible chat API."""

    url: str
    name: str
    output: str
    timeout_s: float
    prompt_tokens: int
    api_key: str | None = field(default=None, repr=False)
    options: Mapping[str, Any] = field(default_factory=lambda: USUAL_OPTIONS)
    """Sent with each request. They follow what the endpoint's replies show of the model."""

    def complete(
        self, messages: Sequence[Message], schema: Mapping[str, Any], timeout_s: float
    ) -> str:
        """The model's reply, which should be JSON of that schema. Raises `ModelError`."""
        import openai

        try:
            # The client's own timeout is for each read, which a trickle of bytes never reaches.
            call = asyncio.wait_for(self._post(messages, schema), timeout_s)
            # The caller's thread may be running an event loop already, as a notebook's is.
            with ThreadPoolExecutor(1) as thread:
                reply = thread.submit(asyncio.run, call).result()
            (choice, *_) = reply.choices
            calls = choice.message.tool_calls
            text = calls[0].function.arguments if calls else choice.message.content
        except (TimeoutError, openai.APITimeoutError):
            raise ModelError(Category.TIMEOUT) from None
        except openai.APIStatusError as error:
            raise ModelError(
                _category(error.status_code), reason=self._reason(error.body)
            ) from None
        except openai.APIConnectionError:
            raise ModelError(Category.UNREACHABLE) from None
        # The client does not check the shape of what a server sends.
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            raise ModelError(Category.MALFORMED) from None
        if choice.finish_reason == "length" and _was_thinking(choice.message):
            self.options = {
                name: THINKING_TOKENS if name == "max_tokens" else value
                for name, value in self.options.items()
            }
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
                **_structured(self.output, schema),
            }
            while True:
                options = self.options
                try:
                    return await client.chat.completions.create(
                        model=self.name, **request, **options
                    )
                except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                    if (accepted := _without_refused(options, error.message)) == options:
                        raise
                    self.options = accepted

    def _reason(self, body: object) -> str:
        """The message of an error's body, masked. Not a proxy's page."""
        match body:
            case (
                {"message": str(said)}
                | {"detail": str(said)}
                | [{"error": {"message": str(said)}}, *_]
                | str(said)
            ) if not said.lstrip().startswith("<"):
                words = " ".join(redact(said, [self.api_key] if self.api_key else []).split())
                return "".join(filter(str.isprintable, words))[:LONGEST_REASON].rstrip(". ")
        return ""


def open_model(settings: Settings) -> Endpoint | None:
    """The model that the settings name, or None unless they give both its URL and its name."""
    url, name, key = settings.llm_url, settings.llm_model, settings.llm_api_key
    if not (url and name):
        return None
    known = (output for marks, output in PROFILES.items() if re.search(marks, f"{url} {name}"))
    usual = next(known, "json_schema")
    output = settings.llm_output or usual
    secret = key.get_secret_value() if key else None
    return Endpoint(url, name, output, settings.llm_timeout, settings.llm_tokens, secret)


def require_model(settings: Settings, wanted_by: str) -> Endpoint:
    """The model that the settings name. Without one, raises an `InputError` at `wanted_by`."""
    if model := open_model(settings):
        return model
    fix = "Set FAULTCHAIN_LLM_URL and FAULTCHAIN_LLM_MODEL."
    raise InputError(wanted_by, "No model is set.", fix)


def _without_refused(options: Mapping[str, Any], refusal: str) -> Mapping[str, Any]:
    """Endpoints word a refusal in their own ways, but each names the option."""
    if "max_tokens" in options and _WANTS_NEW_LIMIT.search(refusal):
        return REASONING_OPTIONS
    return {k: value for k, value in options.items() if k not in _OPTIONAL or k not in refusal}


def _was_thinking(message: Any) -> bool:
    """Its thoughts are hidden, in a field of their own, or at the start of its text."""
    text = message.content if isinstance(message.content, str) else ""
    apart = any(getattr(message, name, None) for name in ("reasoning", "reasoning_content"))
    return apart or "<think" in text or not (text.strip() or message.tool_calls)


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
