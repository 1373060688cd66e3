# Any image with Node 20.19 or later on its PATH will do.
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
USER 0
WORKDIR /src
COPY package.json package-lock.json ./
# Every library is a devDependency, and npm leaves those out if the base image sets NODE_ENV=production.
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm run build && chmod -R a+rX dist package.json

# The bundle needs no node_modules, writes only to /tmp, and runs as any user.
FROM ${NODE_IMAGE}
COPY --from=build /src/package.json /app/package.json
COPY --from=build /src/dist/cli /app/dist/cli
# For kubectl exec, which bypasses the entrypoint.
USER 0
RUN ln -s /app/dist/cli/catalog-poller.js /usr/local/bin/catalog-poller
ENV HOME=/app
USER 65532:65532
ENTRYPOINT ["node", "/app/dist/cli/catalog-poller.js"]
CMD ["serve"]
