# The runbook against a hosted API, with a judge model. Untested. It needs --allow-remote.
chat:
  brain:
    url: https://api.openai.com/v1/chat/completions
    model: gpt-4o-mini
    key: OPENAI_API_KEY
    options: {max_completion_tokens: 300}
  judge:
    url: https://api.openai.com/v1/chat/completions
    model: gpt-4.1-mini
    key: OPENAI_API_KEY
    options: {max_completion_tokens: 5, temperature: 0}
  cases: seeds
