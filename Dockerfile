FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/salescoach \
    && /opt/salescoach/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
# A new volume takes the owner and the mode of the folder that it covers.
RUN useradd --uid 10001 --create-home salescoach \
    && install --directory --owner salescoach --group salescoach --mode 700 /data
COPY --from=build /opt/salescoach /opt/salescoach
# Each of glibc's pools keeps what its threads have freed, so there are only two.
ENV PATH=/opt/salescoach/bin:$PATH SALESCOACH_HOME=/data PYTHONUNBUFFERED=1 MALLOC_ARENA_MAX=2
USER 10001
WORKDIR /home/salescoach
VOLUME /data
EXPOSE 10000
HEALTHCHECK --interval=15s --timeout=10s --start-period=90s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 10000); c.request('GET', '/ready'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["salescoach"]
CMD ["serve", "--host", "0.0.0.0"]
