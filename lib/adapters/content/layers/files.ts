import { posix } from 'node:path';
import { PollerError } from '../../../base/errors.ts';
import { eachEntry } from './entries.ts';
import type { Image } from './image.ts';
import { LAYER_LIMITS, MIB } from './limits.ts';
import { type Leaf, type Node, Tree } from './tree.ts';

/** Reads a file and returns the part to keep. It is also called for files that a later layer replaces. */
type ReadFile<T> = (name: string, content: AsyncIterable<Buffer>) => Promise<T>;

/** Links that work in a container, but not if only the directory is unpacked. Paths are relative to the directory. */
export interface OutwardLinks {
  symbolic: Set<string>;
  hard: string[];
}

type Found<T> =
  | { kind: 'missing' }
  | { kind: 'file'; value: T }
  /** `files` is keyed by relative path, with null for a link that leads to no file. */
  | { kind: 'directory'; files: Map<string, T | null>; outward: OutwardLinks };

/** Whether the path that was asked for is itself a symbolic link, or lies below one. */
type Linked = { link: 'itself' | 'above' | null };

const WHITEOUT = '.wh.';
const OPAQUE = '.wh..wh..opq';

const namesOf = (path: string): string[] => posix.resolve('/', path).split('/').filter(Boolean);
const startsWith = (path: string[], prefix: string[]): boolean => prefix.every((name, index) => path[index] === name);

/**
 * Reads the file or directory that a container would see at `path`. Nothing else of the image is kept, in memory or on
 * disk.
 */
export async function readFiles<T>(image: Image, path: string, read: ReadFile<T>): Promise<Found<T> & Linked> {
  const root = namesOf(path);
  const wanted = new Wanted();
  wanted.add(root);
  for (let pass = 0; pass < LAYER_LIMITS.passes; pass++) {
    const { tree, hard } = await overlay(image, root, wanted, read);
    const { found, unread } = collect(tree, root, wanted, hard);
    const above = tree.resolve(root)?.join('/') === root.join('/') ? null : 'above';
    if (unread.length === 0) return { ...found, link: tree.at(root)?.kind === 'symlink' ? 'itself' : above };
    for (const target of unread) wanted.add(target);
  }
  throw new PollerError(
    'limit-exceeded',
    `${image.name} reaches its files through too many links. Copy the files instead.`,
  );
}

class Wanted {
  readonly #paths = new Set<string>();
  readonly #parents = new Set<string>();

  add(path: string[]): void {
    this.#paths.add(path.join('/'));
    for (let length = 0; length < path.length; length++) this.#parents.add(path.slice(0, length).join('/'));
  }

  covers(path: string[]): boolean {
    let prefix = '';
    for (const name of path) {
      if (this.#paths.has(prefix)) return true;
      prefix = prefix ? `${prefix}/${name}` : name;
    }
    return this.#paths.has(prefix);
  }

  isAbove(path: string[]): boolean {
    return this.#parents.has(path.join('/'));
  }
}

async function overlay<T>(
  image: Image,
  root: string[],
  wanted: Wanted,
  read: ReadFile<T>,
): Promise<{ tree: Tree<T>; hard: string[] }> {
  const tree = new Tree<T>();
  const hard: string[] = [];
  const tooLarge = (what: string): PollerError =>
    new PollerError('limit-exceeded', `${image.name} has ${what}. Check the image for files that don't belong in it.`);
  // A layer may write through a link that a lower one made.
  const locate = (path: string): { parent: string[]; name: string | undefined } => {
    const names = namesOf(path);
    const name = names.pop();
    return { parent: tree.resolve(names) ?? names, name };
  };

  let pathsLength = 0;
  for (const [layer, descriptor] of image.layers.entries()) {
    await eachEntry(image.repository, descriptor, async (header, content) => {
      const linkname = header.linkname ?? '';
      if (Math.max(header.name.length, linkname.length) > LAYER_LIMITS.pathLength) {
        throw tooLarge(`a path of over ${LAYER_LIMITS.pathLength} characters`);
      }
      if (tree.size > LAYER_LIMITS.entries) throw tooLarge(`over ${LAYER_LIMITS.entries} files to read`);
      const { parent, name } = locate(header.name);
      if (name === undefined) return;
      if (name.startsWith(WHITEOUT))
        return tree.hide(parent, name === OPAQUE ? null : name.slice(WHITEOUT.length), layer);
      const path = [...parent, name];
      const covered = wanted.covers(path);
      if (!covered && !wanted.isAbove(path)) return;
      pathsLength += path.join('/').length + linkname.length;
      if (pathsLength > LAYER_LIMITS.allPathsLength) {
        throw tooLarge(`over ${LAYER_LIMITS.allPathsLength / MIB} MiB of paths to read`);
      }

      const put = (leaf: Leaf<T>): void => tree.put(parent, name, leaf, layer);
      if (header.type === 'directory') tree.makeDirectory(path, layer);
      else if (header.type === 'symlink') put({ kind: 'symlink', target: linkname });
      else if (header.type === 'link') {
        const source = locate(linkname);
        const target = [...source.parent, source.name ?? ''];
        const node = tree.at(target);
        if (startsWith(path, root) && !startsWith(target, root)) hard.push(path.slice(root.length).join('/'));
        put(node && node.kind !== 'directory' ? node : { kind: 'unread', target });
      } else if (covered && (header.type === 'file' || header.type === 'contiguous-file')) {
        put({ kind: 'file', value: await read(name, content) });
      } else put({ kind: 'unread', target: path });
    });
  }
  return { tree, hard };
}

function collect<T>(
  tree: Tree<T>,
  root: string[],
  wanted: Wanted,
  hard: string[],
): { found: Found<T>; unread: string[][] } {
  const unread: string[][] = [];
  const follow = (path: string[]): Node<T> | undefined => {
    const real = tree.resolve(path);
    if (!real) return undefined;
    const node = tree.at(real);
    const needed = node?.kind === 'unread' ? node.target : real;
    // A link to a directory above the root is not a file. Don't follow it, or we might read the whole image.
    const above = path !== root && startsWith(root, needed);
    if (!wanted.covers(needed) && !above) unread.push(needed);
    return node;
  };

  const top = follow(root);
  if (top?.kind === 'file') return { found: { kind: 'file', value: top.value }, unread };
  if (top?.kind !== 'directory') return { found: { kind: 'missing' }, unread };
  const files = new Map<string, T | null>();
  const symbolic = new Set<string>();
  const walk = (children: Map<string, Node<T>>, below: string[]): void => {
    for (const [name, child] of children) {
      const path = [...below, name];
      if (child.kind === 'directory') walk(child.children, path);
      else {
        const node = follow([...root, ...path]);
        if (child.kind === 'symlink') {
          const target = namesOf(posix.join('/', ...root, ...below, child.target));
          if (child.target.startsWith('/') || !startsWith(target, root)) symbolic.add(path.join('/'));
        }
        files.set(path.join('/'), node?.kind === 'file' ? node.value : null);
      }
    }
  };
  walk(top.children, []);
  return { found: { kind: 'directory', files, outward: { symbolic, hard } }, unread };
}
