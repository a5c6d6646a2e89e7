# berm-server alone. See docs/hosts/service.md.
FROM golang:1.26 AS build
ENV CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The compiler's flag is the Makefile's, for physics blocks.
RUN go build -trimpath -gcflags=all=-d=fmahash=qn -ldflags "-s -w" -o /image/berm-server ./cmd/berm-server \
 && go run -trimpath ./assets/dist/extras files /extras linux \
 && cp /extras/THIRD-PARTY-NOTICES.txt /image \
 && mkdir /data

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV BERM_HOME=/data
VOLUME /data
EXPOSE 4130/tcp 4130/udp
ENTRYPOINT ["/berm-server"]
