import { PollerError } from '../../../base/errors.ts';
import { LAYER_LIMITS } from './limits.ts';

interface Directory<T> {
  kind: 'directory';
  children: Map<string, Node<T>>;
  /** The index of the last layer that wrote this directory or anything below it. */
  layer: number;
}

export type Leaf<T> =
  | { kind: 'file'; value: T }
  | { kind: 'symlink'; target: string }
  /** A hard link to a file that was not kept. */
  | { kind: 'unread'; target: string[] };

export type Node<T> = Directory<T> | (Leaf<T> & { layer: number });

/** The part of an image's file system that is kept, as layers are laid over each other. Paths are lists of names. */
export class Tree<T> {
  readonly #root: Directory<T> = { kind: 'directory', children: new Map(), layer: 0 };
  #size = 0;
  #steps = 0;

  /** How many nodes were ever made. */
  get size(): number {
    return this.#size;
  }

  at(path: string[]): Node<T> | undefined {
    let node: Node<T> | undefined = this.#root;
    for (const name of path) node = node?.kind === 'directory' ? node.children.get(name) : undefined;
    return node;
  }

  /**
   * Resolves the symbolic links in a path, which can't lead out of the image. Returns null for a loop. The resolved
   * path need not exist.
   */
  resolve(path: string[]): string[] | null {
    const left = path.toReversed();
    const real: string[] = [];
    const nodes: (Node<T> | undefined)[] = [this.#root];
    let hops = 0;
    for (let name = left.pop(); name !== undefined; name = left.pop()) {
      if (name === '' || name === '.') continue;
      const parent = nodes[real.length];
      const node = parent?.kind === 'directory' ? parent.children.get(name) : undefined;
      if (name === '..') real.pop();
      else if (node?.kind === 'symlink') {
        if (++hops > LAYER_LIMITS.linkHops) return null;
        if (node.target.startsWith('/')) real.length = 0;
        const names = node.target.split('/');
        this.#step(names.length);
        left.push(...names.reverse());
      } else nodes[real.push(name)] = node;
    }
    return real;
  }

  makeDirectory(path: string[], layer: number): Directory<T> {
    let directory = this.#root;
    for (const name of path) {
      let child = directory.children.get(name);
      if (child?.kind !== 'directory') {
        child = { kind: 'directory', children: new Map(), layer };
        directory.children.set(name, child);
        this.#size++;
      }
      child.layer = layer;
      directory = child;
    }
    return directory;
  }

  put(parent: string[], name: string, leaf: Leaf<T>, layer: number): void {
    this.makeDirectory(parent, layer).children.set(name, { ...leaf, layer });
    this.#size++;
  }

  /**
   * Applies a whiteout to one name, or to the whole directory if `name` is null. Only entries of lower layers are
   * hidden, whatever the order within this layer.
   */
  hide(parent: string[], name: string | null, layer: number): void {
    const directory = this.at(parent);
    if (directory?.kind === 'directory') this.#hideBelow(directory, name, layer);
  }

  #hideBelow({ children }: Directory<T>, only: string | null, layer: number): void {
    this.#step(only === null ? children.size : 1);
    for (const name of only === null ? children.keys() : [only]) {
      const child = children.get(name);
      if (child && child.layer < layer) children.delete(name);
      else if (child?.kind === 'directory') this.#hideBelow(child, null, layer);
    }
  }

  #step(count: number): void {
    this.#steps += count;
    if (this.#steps <= LAYER_LIMITS.steps) return;
    throw new PollerError(
      'limit-exceeded',
      `The image's links and whiteouts take over ${LAYER_LIMITS.steps} steps to apply. Squash the image, and copy files in place of links.`,
    );
  }
}
