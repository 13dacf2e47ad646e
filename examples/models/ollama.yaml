# The whole runbook against a model that Ollama serves. Untested.
chat:
  brain:
    url: http://127.0.0.1:11434/v1/chat/completions
    model: llama3.2
