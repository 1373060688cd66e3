import { BASIC_TEMPLATE, type Bundle, type Catalog, type Template } from './model.ts';

/** The templates that stand in for content. Beside rendered content there are none, since the server ignores them. */
export function unrenderedIn({ templates = [], packages, channels, bundles }: Catalog): Template[] {
  return packages.length + channels.length + bundles.length === 0 ? templates : [];
}

/** A clause that says how to get what a server would serve. */
export function howToRender({ schema, file }: Template): string {
  const type = schema.replace(/^olm\.(template\.)?/, '').replace(/\..*/, '');
  const how =
    type === 'composite'
      ? 'an opm before 1.44: opm alpha render-template composite'
      : `this command: opm alpha render-template ${type} ${/^[\w./][\w./-]*$/.test(file) ? file : 'FILE'}`;
  return `${file} is a ${type} template. Render it with ${how}`;
}

/** Why these can't be compared as they are, or null if they can. */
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

/** What basic templates say of the catalog that they render to. It has no bundles. */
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

/** A template knows a bundle only by its image, so that is all that can be compared with one. */
export function bundlesByImage(catalog: Catalog): Bundle[] {
  const images = [
    ...unrenderedIn(catalog).flatMap((item) => item.images),
    ...catalog.bundles.map((item) => item.image),
  ];
  return images.filter(Boolean).map((image) => ({ package: '', name: image, version: '', image, hash: '' }));
}
