"""Fetches the pretrained models that scoring and matching need, so that the first claim does not wait for them."""

import sys

from django.conf import settings

from detectors.ecfend import pretrained
from detectors.embedding import EMBEDDER_FILES
from detectors.hub import model_folder

if __name__ == "__main__":
    try:
        model_folder(settings.EMBEDDER, EMBEDDER_FILES)
        pretrained.download()
    except Exception as error:
        sys.exit(f"Could not download the models ({error}). Claims cannot be scored until the model hub is in reach.")
