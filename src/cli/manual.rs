//! The manual page.

use std::io::{self, Write};

use clap::Command;

use crate::output::CliOutput;

/// One page, with a section for every command.
pub fn write(root: Command, out: &mut CliOutput) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))?;
    page.render_extra_section(out)
}

fn write_command(command: &Command, out: &mut CliOutput) -> io::Result<()> {
    let escape = |text: &str| text.replace('\\', "\\e").replace('-', "\\-");
    let usage = command.clone().render_usage().to_string();
    let usage = usage.lines().next().unwrap_or_default().trim_start_matches("Usage: ");
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    writeln!(out, ".TP\n\\fB{}\\fR\n\\&{}", escape(usage), escape(&about))?;
    for argument in command.get_arguments().filter(|argument| !argument.is_global_set()) {
        if let Some(help) = argument.get_help().filter(|_| argument.get_id() != "help") {
            writeln!(
                out,
                ".br\n\\fI{}\\fR  {}",
                escape(&argument.to_string()),
                escape(&help.to_string())
            )?;
        }
    }
    command.get_subcommands().try_for_each(|command| write_command(command, out))
}
