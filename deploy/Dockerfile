# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/ requirements/
RUN python -m venv /opt/sueca-club \
    && /opt/sueca-club/bin/pip install -r requirements/base.txt -r requirements/server.txt
COPY . .
# The pins of the development tools include those that build the wheel.
RUN pip install -c requirements/dev.txt babel hatchling hatch-requirements-txt \
    && pip wheel --no-build-isolation --no-deps --wheel-dir /wheel . \
    && /opt/sueca-club/bin/pip install --no-deps /wheel/*.whl

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data sueca \
    && install -d -o sueca -g sueca -m 700 /data
COPY --from=build /opt/sueca-club /opt/sueca-club
ENV PATH=/opt/sueca-club/bin:$PATH PYTHONUNBUFFERED=1 SUECA_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["sueca-club"]
CMD ["serve", "--host", "0.0.0.0"]
