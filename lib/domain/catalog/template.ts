import { BASIC_TEMPLATE, type Bundle, type Catalog, type Template } from './model.ts';

/**
 * Returns the templates of a catalog that has no rendered content. Beside rendered content, templates don't count,
 * because the server ignores them.
 */
export function unrenderedIn({ templates = [], packages, channels, bundles }: Catalog): Template[] {
  return packages.length + channels.length + bundles.length === 0 ? templates : [];
}

/**
 * Says that a file is a template, and gives the command that renders it. The text starts as a clause, and ends with the
 * command.
 */
export function howToRender({ schema, file }: Template): string {
  const type = schema.replace(/^olm\.(template\.)?/, '').replace(/\..*/, '');
  const how =
    type === 'composite'
      ? 'an opm before 1.44: opm alpha render-template composite'
      : `this command: opm alpha render-template ${type} ${/^[\w./][\w./-]*$/.test(file) ? file : 'FILE'}`;
  return `${file} is a ${type} template. Render it with ${how}`;
}

/** Returns why these templates can't be compared without rendering, or null if they can. */
export function whyNotComparable(templates: Template[]): string | null {
  const other = templates.find(({ schema }) => schema !== BASIC_TEMPLATE);
  if (other) return howToRender(other);
  const files = new Map<string, string>();
  for (const { file, packages } of templates) {
    for (const { name } of packages) {
      const earlier = files.get(name) ?? file;
      if (earlier !== file) return `${earlier} and ${file} are templates of one package. Compare one file at a time`;
      files.set(name, file);
    }
  }
  return null;
}

/** Returns the part of the rendered catalog that basic templates determine, which is everything but the bundles. */
export function outlineOf(catalog: Catalog, templates: Template[]): Catalog {
  const problems = templates.flatMap(({ file, problems }) =>
    problems.map((problem) => ({ ...problem, message: `${file}: ${problem.message}.` })),
  );
  return {
    format: catalog.format,
    packages: templates.flatMap(({ packages }) => packages),
    channels: templates.flatMap(({ channels }) => channels),
    bundles: [],
    deprecations: [...catalog.deprecations, ...templates.flatMap(({ deprecations }) => deprecations)],
    customObjects: [catalog, ...templates].flatMap(({ customObjects }) => customObjects ?? []),
    problems: [...catalog.problems, ...problems],
  };
}

/**
 * Returns a placeholder bundle for each image. A template knows a bundle only by its image, so nothing else can be
 * compared with a template.
 */
export function bundlesByImage(catalog: Catalog): Bundle[] {
  const images = [
    ...unrenderedIn(catalog).flatMap((item) => item.images),
    ...catalog.bundles.map((item) => item.image),
  ];
  return images.filter(Boolean).map((image) => ({ package: '', name: image, version: '', image, hash: '' }));
}
