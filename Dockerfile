FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# Dependencies first, so that a change to the code does not install them again.
COPY requirements.txt /source/
RUN grep -v -E '^(hypothesis|playwright|pytest)' /source/requirements.txt | pip install --requirement /dev/stdin
COPY . /source
RUN pip install --no-deps /source \
    && useradd --uid 10001 --create-home desk \
    && install --directory --owner desk --group desk /cache

USER 10001
WORKDIR /home/desk
ENV FACTCHECK_CACHE=/cache HF_HOME=/cache/models FACTCHECK_LOG_FORMAT=json
EXPOSE 8000
ENTRYPOINT ["factcheck"]
CMD ["serve", "web", "--host", "0.0.0.0"]
