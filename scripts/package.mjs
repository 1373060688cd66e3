import { spawnSync } from 'node:child_process';
import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle, bundleFunctions, root } from './bundle.mjs';

// Node 20 can't import TypeScript.
async function importSource(path) {
  const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-'));
  try {
    const outfile = join(directory, 'module.mjs');
    await bundle({ entryPoints: [path], outfile });
    return await import(pathToFileURL(outfile).href);
  } finally {
    await rm(directory, { recursive: true });
  }
}

const { readPackageInput } = await importSource('lib/hosts/lambda/package-input.ts');
let input;
try {
  input = readPackageInput(process.argv.slice(2), process.env, join(root, 'catalog-poller.example.yaml'));
} catch (error) {
  console.error(error.message);
  process.exit(2);
}

const service = resolve(input.out ?? root);
if (service !== resolve(root)) {
  for (const path of ['serverless.yml', 'infra']) await cp(join(root, path), join(service, path), { recursive: true });
}
await bundleFunctions(join(service, 'dist/functions'));
await writeFile(join(service, 'dist/functions/config.yaml'), input.configText);
await mkdir(join(service, 'dist/aws'), { recursive: true });
await writeFile(join(service, 'dist/aws/settings.json'), JSON.stringify(input.settings, null, 2));

console.error(`Packaging the clusters of ${input.configPath} into ${join(service, '.serverless')}`);
const { status } = spawnSync(process.execPath, [join(root, 'node_modules/osls/bin/serverless.js'), 'package'], {
  cwd: service,
  stdio: 'inherit',
  env: {
    ...process.env,
    // A copy of the service has no packages of its own.
    NODE_PATH: join(root, 'node_modules'),

    SLS_TELEMETRY_DISABLED: '1',
    SLS_NOTIFICATIONS_MODE: 'off',
    AWS_EC2_METADATA_DISABLED: 'true',
  },
});
process.exitCode = status ?? 1;
