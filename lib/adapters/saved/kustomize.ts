import { basename, dirname, join } from 'node:path';
import { PollerError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import { firstFew } from '../../base/lists.ts';
import { shellWord } from '../../domain/diagnosis/commands.ts';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const GROUP = 'kustomize.config.k8s.io/';
const UNPACKED = 'unpacked';

/** Where a file is on disk, or in an archive. */
export interface FileLocation {
  /** Undefined for a pipe. */
  path: string | undefined;
  archive?: { path: string | undefined; format: 'tar' | 'zip' };
}

export interface Kustomization extends FileLocation {
  /** What messages call the file. */
  file: string;
  fields: Record<string, unknown>;
}

export function hasKustomizeName(path: string): boolean {
  return FILE_NAMES.includes(basename(path));
}

/** A kustomization is a short file, so a large dump that quotes one is not parsed twice. */
export function mayDeclareKustomization(text: string): boolean {
  return text.length < 2 ** 20 && text.includes(GROUP);
}

/**
 * The fields of the kustomization among a file's documents, if there is one. Under one of Kustomize's names it needs no
 * apiVersion or kind. Flux's Kustomization is of another group, and is often saved under such a name.
 */
export function kustomizationIn(documents: unknown[], path: string): Kustomization['fields'] | undefined {
  const records = documents.filter(isRecord);
  const declared = records.find(({ apiVersion }) => String(apiVersion).startsWith(GROUP));
  if (declared || !hasKustomizeName(path)) return declared;
  const [first = {}] = records;
  return !first.apiVersion && /^(Kustomization|Component)$/.test(String(first.kind ?? 'Kustomization'))
    ? first
    : undefined;
}

const directoryOf = ({ path = '' }: Kustomization): string => join(dirname(path), '.');

/** The kustomizations that no other one builds on, since a base or a component is not what a cluster gets. */
function overlaysAmong(all: Kustomization[]): Kustomization[] {
  const used = new Set(
    all.flatMap((one) =>
      [one.fields.resources, one.fields.bases, one.fields.components]
        .flat()
        .flatMap((path) => (typeof path === 'string' ? join(directoryOf(one), path, '.') : [])),
    ),
  );
  const overlays = all.filter((one) => one.fields.kind !== 'Component' && !used.has(directoryOf(one)));
  return overlays.length > 0 ? overlays : all;
}

const pathWord = (path: string): string => shellWord(path.startsWith('-') ? `./${path}` : path);

function howToRender(one: Kustomization, flags: string): string {
  const { path, archive } = one;
  const render = (directory: string): string => `kubectl kustomize ${flags}${pathWord(directory)} > rendered.yaml`;
  if (!path || (archive && !archive.path)) return `In the directory of that file, run: ${render('.')}`;
  if (!archive?.path) return `Run: ${render(directoryOf(one))}`;
  const unpack =
    archive.format === 'zip'
      ? `unzip -q ${pathWord(archive.path)} -d ${UNPACKED}`
      : `tar -xf ${pathWord(archive.path)} -C ${UNPACKED}`;
  return `Run: mkdir ${UNPACKED} && ${unpack} && ${render(join(UNPACKED, directoryOf(one)))}`;
}

/** Even a kustomization with no patches chooses which files count, and may take others from outside its directory. */
export function refuseKustomizations(all: Kustomization[]): void {
  const [first, ...others] = overlaysAmong(all);
  if (!first) return;
  const flags = all.some(({ fields }) => fields.helmCharts) ? '--enable-helm ' : '';
  const more = others.length > 0 ? ` Check these one at a time too: ${firstFew(others.map(({ file }) => file))}.` : '';
  throw new PollerError(
    'unrendered',
    `${first.file} is a kustomization, so the files can't be judged: Kustomize may add, drop or change any object. Render it first, and give rendered.yaml to -f.${more} ${howToRender(first, flags)}`,
  );
}
