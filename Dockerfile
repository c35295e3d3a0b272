ARG BASE=python:3.14-slim
FROM ${BASE}

ENV PATH=/opt/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OPENBLAS_NUM_THREADS=1 \
    MALLOC_ARENA_MAX=2 \
    PORT=8050 \
    DESCENT_LAB_UPLOADS=/data/uploads

WORKDIR /app
COPY requirements.txt .
# Hosting services choose their own user id, so anyone may write to /data and read the app.
RUN python3 -m venv /opt/venv \
    && pip install --no-cache-dir -r requirements.txt \
    && useradd --uid 10001 --no-create-home lab \
    && install -d -m 1777 /data

COPY app.py cli.py gunicorn.conf.py LICENSE ./
COPY assets assets
COPY components components
COPY core core
COPY lessons lessons
RUN python -m compileall -q . && chmod -R a+rX .

USER 10001
VOLUME /data
EXPOSE 8050
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["gunicorn", "app:server"]
