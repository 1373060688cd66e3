// A chart can read only its own folder, and a symbolic link would not survive a checkout on Windows. So its roles and
// alert rules are made here, from the originals.
import { readFileSync } from 'node:fs';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { manifests } from './support/roles.ts';

const RENEW = 'npx vitest run test/chart-files.test.ts --update';

function expectChartFile(name, origin, content) {
  const text = `# Made from ${origin}. Edit that, then run: ${RENEW}\n${content}`;
  return expect(text, `The chart is behind ${origin}. Run: ${RENEW}`).toMatchFileSnapshot(
    `../infra/helm/catalog-poller/files/${name}`,
  );
}

test("the chart's roles and bindings are those of the Kustomize files", async () => {
  const always = manifests('rbac/kustomization.yaml')[0]
    .resources.flatMap((file) => manifests(`rbac/${file}`))
    .filter(({ kind }) => kind.includes('Role'));
  const bindings = ['roll', 'lock', 'approve', 'approve-all', 'anyuid', 'roll-v1', 'lock-v1'];
  const groups = {
    base: always.filter(({ metadata }) => metadata.namespace !== 'catalog-poller'),
    state: always.filter(({ metadata }) => metadata.namespace === 'catalog-poller'),
    openshift: manifests('openshift.yaml'),
    ...Object.fromEntries(bindings.map((name) => [name, manifests(`${name}-binding.yaml`)])),
  };
  await expectChartFile('rbac.yaml', 'infra/kubernetes', dump(groups, { flowLevel: 4 }));
});

test("the chart's alert rules are those of infra/monitoring", async () => {
  const origin = 'infra/monitoring/prometheus-rules.yml';
  const rules = load(readFileSync(new URL(`../${origin}`, import.meta.url), 'utf8'));
  await expectChartFile('prometheus-rules.yml', origin, dump(rules, { lineWidth: -1 }));
});
