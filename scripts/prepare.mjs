// npm runs this after `npm ci`, and to build the package when it is installed from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// In a global install from git, npm doesn't fetch the build's dependencies, and links to a clone that it then deletes.
if (!existsSync(new URL('../node_modules/esbuild', import.meta.url))) {
  if (process.env.npm_config_global === 'true' && process.env.npm_config_install_links !== 'true') {
    console.error('npm would leave a broken link; run npm install --global --install-links instead.');
    process.exit(1);
  }
  execSync('npm ci --global=false --location=project --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.mjs');
