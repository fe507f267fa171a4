"""A hosted or local language model, through any-llm."""

import os
from typing import TYPE_CHECKING, Any

from rubric_static.errors import UsageError, did_you_mean
from rubric_static.judging.reply import JudgeError
from rubric_static.judging.request import DEFAULT_TIMEOUT, JudgeRequest

if TYPE_CHECKING:
    from any_llm import AnyLLM

_RETRIES = 4


class CutOffError(JudgeError):
    """The model reached its limit of output before it had finished."""

    def __init__(self, partial: str) -> None:
        super().__init__("its reply was cut off at the model's limit of output")
        self.partial = partial


class ModelJudge:
    """Asks a model, named as `PROVIDER/NAME`. It needs `pip install 'rubric-static[models]'`.

    The key comes from the provider's usual variable, such as `OPENAI_API_KEY`. A server at
    `base_url` needs none. `timeout` is in seconds, for each try.
    """

    def __init__(
        self, model: str, *, base_url: str | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self._provider, _, self._name = model.partition("/")
        if not (self._provider and self._name):
            raise UsageError(f"The model is {model!r}. Give PROVIDER/NAME, such as openai/gpt-5.")
        if not 0 < timeout <= 1e6:
            raise UsageError(f"The model's timeout is {timeout!r}. Give a number of seconds.")
        self._base_url, self._timeout = base_url, timeout
        self._client = self._connect()

    @property
    def identity(self) -> str:
        """Tells this judge's cached replies from another's."""
        return f"{self._provider}/{self._name} {self._base_url or ''}".strip()

    def __call__(self, request: JudgeRequest) -> str:
        return self.ask(request.prompt)

    def ask(self, prompt: str) -> str:
        has_timeout = self._client.TIMEOUT_SUPPORT != "unsupported"
        try:
            choice = self._client.completion(
                self._name,
                [{"role": "user", "content": prompt}],
                timeout=self._timeout if has_timeout else None,
                allow_running_loop=True,
            ).choices[0]
        except Exception as error:
            # Each provider's own library has its own errors, for bad replies too.
            raise JudgeError(f"the request failed ({error!s:.300})") from error
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise JudgeError(f"it refused ({choice.message.refusal or 'content filter'!s:.200})")
        if choice.finish_reason == "length":
            raise CutOffError(choice.message.content or "")
        return choice.message.content or ""

    def _connect(self) -> "AnyLLM":
        try:
            from any_llm import AnyLLM, AnyLLMError
        except ImportError as error:
            raise UsageError(
                "Asking a model needs an extra. Run: pip install 'rubric-static[models]'"
            ) from error
        providers = AnyLLM.get_supported_providers()
        if self._provider not in providers:
            hint = did_you_mean(self._provider, providers)
            raise UsageError(f"There is no provider '{self._provider}'. {hint}")
        try:
            provider = AnyLLM.get_provider_class(self._provider)
            options: dict[str, Any] = {"api_base": self._base_url, "unified_exceptions": True}
            if provider.MAX_RETRIES_SUPPORT != "unsupported":
                options["max_retries"] = _RETRIES
            if self._base_url and not os.environ.get(provider.ENV_API_KEY_NAME):
                options["api_key"] = "none"  # Clients insist on one, and local servers ignore it.
            return provider(**options)
        except (AnyLLMError, ImportError) as error:
            raise UsageError(f"The provider '{self._provider}' cannot be used: {error}") from error
