import aetio  # noqa: F401 - it turns ONNX Runtime's telemetry off, which some scripts import first
