import { type Definition, examples } from './definition.ts';

export const defineDemo: Definition = (program, { terminal, exitWith, runProgram }) => {
  program
    .command('demo')
    .description('watch the main job on an embedded registry and cluster; touches nothing else')
    .addHelpText('after', examples('demo'))
    .action(async () => {
      exitWith(await (await import('../commands/demo.ts')).demo(terminal, runProgram));
    });
};
