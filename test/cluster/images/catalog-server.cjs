// Passes the kubelet's gRPC health probes on 50051, and answers any other request with the catalog's version.
const { createServer } = require('node:http2');

const version = process.env.CATALOG_VERSION;
const [behaviour, seconds] = (process.env.CATALOG_BEHAVIOUR || 'ok').split(':');

// One uncompressed gRPC message of two bytes: HealthCheckResponse { status: SERVING }.
const SERVING = Buffer.from([0, 0, 0, 0, 2, 0x08, 0x01]);

function answer(stream, headers) {
  stream.on('error', () => {}); // a client that hangs up is not the server's failure
  stream.resume();
  if (headers[':path'] === '/grpc.health.v1.Health/Check') {
    stream.respond({ ':status': 200, 'content-type': 'application/grpc' }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': '0' }));
    stream.end(SERVING);
  } else {
    stream.respond({ ':status': 200, 'content-type': 'text/plain' });
    stream.end(version);
  }
}

function crash() {
  console.error(`failed to load catalog ${version}: invalid index`);
  process.exit(1);
}

// Process 1 has no default signal handlers.
process.on('SIGTERM', () => process.exit(0));

if (behaviour === 'crash') crash();
if (behaviour === 'crash-after') setTimeout(crash, seconds * 1000);
setTimeout(() => createServer().on('stream', answer).listen(50051), behaviour === 'slow' ? seconds * 1000 : 0);
