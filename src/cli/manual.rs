//! The manual page.

use std::io::{self, Write};

use clap::Command;

use super::Shell;

/// One page, with a section for every command.
pub fn write(root: Command, shell: &mut Shell) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(shell)?;
    page.render_name_section(shell)?;
    page.render_synopsis_section(shell)?;
    page.render_description_section(shell)?;
    page.render_options_section(shell)?;
    writeln!(shell, ".SH COMMANDS")?;
    root.get_subcommands().try_for_each(|command| write_command(command, shell))?;
    page.render_extra_section(shell)
}

fn write_command(command: &Command, shell: &mut Shell) -> io::Result<()> {
    let escape = |text: &str| text.replace('\\', "\\e").replace('-', "\\-");
    let usage = command.clone().render_usage().to_string();
    let usage = usage.lines().next().unwrap_or_default().trim_start_matches("Usage: ");
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    writeln!(shell, ".TP\n\\fB{}\\fR\n\\&{}", escape(usage), escape(&about))?;
    for argument in command.get_arguments().filter(|argument| !argument.is_global_set()) {
        if let Some(help) = argument.get_help().filter(|_| argument.get_id() != "help") {
            writeln!(
                shell,
                ".br\n\\fI{}\\fR  {}",
                escape(&argument.to_string()),
                escape(&help.to_string())
            )?;
        }
    }
    command.get_subcommands().try_for_each(|command| write_command(command, shell))
}
