ARG BASE=debian:12-slim
FROM $BASE AS build
WORKDIR /source
COPY . .
RUN ./run package
# As a root folder, the archive has its loader and libraries where the program looks for them.
RUN mkdir -p /data /image/tmp \
  && tar -xf build/bot24-*.tar.gz -C /image --strip-components 1 \
  && rm -r /image/bot24 /image/doc \
  && ln -s lib /image/lib64 \
  && chmod 1777 /image/tmp

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=8024:8024 /data /data
ENV PATH=/libexec \
    TZDIR=/share/zoneinfo \
    SSL_CERT_FILE=/share/ca-certificates.crt \
    BOT24_SERVER_LISTEN=0.0.0.0:8024
USER 8024:8024
WORKDIR /data
VOLUME /data
EXPOSE 8024
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["bot24", "health"]
ENTRYPOINT ["bot24"]
CMD ["serve"]
