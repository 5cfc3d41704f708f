"""One file for each stage of the pipeline, which `engine/pipeline.py` runs in order."""
