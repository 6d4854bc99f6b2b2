"""YAML to a validated, immutable model. The JSON Schema comes from the same model."""
