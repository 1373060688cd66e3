import { readFile } from 'node:fs/promises';

const KUBE = 'node_modules/@kubernetes/client-node/dist';
const AXIOS = 'node_modules/axios/lib';

const NO_AUTH_PROVIDER = `class Unused { isAuthProvider() { return false; } }
  export { Unused as AzureAuth, Unused as GoogleCloudPlatformAuth, Unused as OpenIDConnectAuth };`;

/** Changes to dependencies. `text` replaces each occurrence of `find`, or the whole file if there is no `find`. */
export const PATCHES = [
  // The kubeconfig class takes two names from the generated client's index, which would bring every API model along.
  { file: `${KUBE}/gen/index.js`, text: "export * from './configuration.js'; export * from './servers.js';" },
  // We log in with our own code. The kubeconfig class would still load these three, and an OIDC client with them.
  ...['azure', 'gcp', 'oidc'].map((name) => ({ file: `${KUBE}/${name}_auth.js`, text: NO_AUTH_PROVIDER })),
  // As it loads, axios mentions Request and FormData, for which Node loads its whole fetch: 40 ms and 10 MB. We use neither.
  { file: `${AXIOS}/adapters/fetch.js`, text: 'export const getFetch = () => false;' },
  { file: `${AXIOS}/utils.js`, find: 'G.FormData', text: 'undefined' },
];

const pattern = (file) => new RegExp(`(^|[\\\\/])${file.replaceAll('.', '\\.').replaceAll('/', '[\\\\/]')}$`);

/** An esbuild plugin. It fails the build if a file lacks the text to find. */
export const patching = (patches) => ({
  name: 'patches',
  setup(build) {
    for (const { file, find, text } of patches) {
      build.onLoad({ filter: pattern(file) }, async ({ path }) => {
        if (find === undefined) return { contents: text };
        const source = await readFile(path, 'utf8');
        if (source.includes(find)) return { contents: source.replaceAll(find, () => text) };
        const miss = `${file} no longer has the text ${find}. Update its patch in scripts/patches.mjs, or drop the patch.`;
        return { errors: [{ text: miss }] };
      });
    }
  },
});

/** Throws unless each file is an input of some bundle. A file that has moved would otherwise go unpatched, with no sign. */
export function requireLoaded(files, metafiles) {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const missed = files.filter((file) => {
    const name = pattern(file);
    return !inputs.some((input) => name.test(input));
  });
  if (missed.length === 0) return;
  throw new Error(
    `The build treats these files specially, but never loaded them: ${missed.join(', ')}. Update or drop their entries in scripts/patches.mjs or scripts/bundle.mjs.`,
  );
}
