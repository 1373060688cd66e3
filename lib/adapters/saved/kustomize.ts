import { basename, dirname, join } from 'node:path';
import { PollerError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import { firstFew } from '../../base/lists.ts';
import { shellWord } from '../../domain/diagnosis/commands.ts';
import { MANIFESTS } from './wrappers.ts';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const GROUP = 'kustomize.config.k8s.io/';
const UNPACKED = 'unpacked';
const OVERLAY_DEPTH = 10;
const OLM_KINDS = [...MANIFESTS, 'ClusterServiceVersion', 'OperatorPolicy'];
/** Matches text that may concern OLM. The kind may come from a list or a parameter, so OLM's API groups match too. */
const OLM_WORD = new RegExp(
  `kind["']?\\s*:\\s*["']?(${OLM_KINDS.join('|')})|operators\\.coreos\\.com|olm\\.operatorframework\\.io`,
);
/** These fields run a chart or a plugin, which may make any object. */
const GENERATING = ['helmCharts', 'helmChartInflationGenerator', 'generators', 'transformers'];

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

export interface SeenFile extends FileLocation {
  mentionsOlm: boolean;
}

export function seenFile(at: FileLocation, text: string): SeenFile {
  return { ...at, mentionsOlm: OLM_WORD.test(text) };
}

export function hasKustomizeName(path: string): boolean {
  return FILE_NAMES.includes(basename(path));
}

/**
 * Whether the text may be a kustomization. Those are short, so the size test saves parsing a large dump twice if it
 * merely quotes one.
 */
export function mayDeclareKustomization(text: string): boolean {
  return text.length < 2 ** 20 && text.includes(GROUP);
}

/**
 * Returns the fields of the kustomization among a file's documents, if there is one. A file with one of Kustomize's
 * file names needs no apiVersion or kind. Flux's Kustomization is often saved under such a name, but is in another API
 * group and doesn't count.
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

function inputsOf(one: Kustomization): string[] {
  const paths = [one.fields.resources, one.fields.bases, one.fields.components].flat();
  return paths.flatMap((path) => (typeof path === 'string' ? join(directoryOf(one), path, '.') : []));
}

/**
 * Returns the kustomizations that may affect OLM's objects. Many repositories also hold kustomizations of other
 * software. Such a kustomization has no OLM object below its directory, and all its inputs were read and hold none
 * either. A remote input is never read, so it may hold anything.
 */
export function mayConcernOlm(all: Kustomization[], files: SeenFile[]): Kustomization[] {
  const keyOf = ({ archive }: FileLocation, path: string): string => `${archive?.path}:${join(path, '.')}`;
  const [unrelated, aboveOlm] = [new Set<string>(), new Set<string>()];
  for (const file of all.length > 0 ? files : []) {
    let path = file.path ?? '';
    if (!file.mentionsOlm) unrelated.add(keyOf(file, path));
    else for (; path !== dirname(path); path = dirname(path)) aboveOlm.add(keyOf(file, dirname(path)));
  }
  const isUnrelated = (one: Kustomization): boolean => {
    const inputs = inputsOf(one);
    return (
      (inputs.length > 0 || one.fields.kind === 'Component') &&
      !GENERATING.some((field) => one.fields[field]) &&
      !aboveOlm.has(keyOf(one, directoryOf(one))) &&
      inputs.every((path) => unrelated.has(keyOf(one, path)))
    );
  };
  // An overlay is known to be unrelated only once its bases are, so repeat for each level of overlays.
  let left = all;
  for (let round = 0; round < OVERLAY_DEPTH; round++) {
    const cleared = new Set(left.filter(isUnrelated));
    for (const one of cleared) unrelated.add(keyOf(one, directoryOf(one)));
    left = left.filter((one) => !cleared.has(one));
  }
  return left;
}

/** The kustomizations that no other one builds on, since a base or a component is not what a cluster gets. */
function overlaysAmong(all: Kustomization[]): Kustomization[] {
  const used = new Set(all.flatMap(inputsOf));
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

/**
 * Throws if there is any kustomization, with the command that renders it. Even one with no patches chooses which files
 * count, and may take others from outside its directory.
 */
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
