#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "bot/cli/commands.hpp"

namespace {

namespace cli = bot24::cli;

/// Gives a command options that set the API's parameters.
struct Options {
  CLI::App* command;
  cli::HandArguments& arguments;

  void value(const std::string& name, const char* type, const char* description) const {
    const auto keep = [&kept = arguments.parameters, name](const std::string& text) {
      kept[name] = text;
    };
    command->add_option_function<std::string>("--" + name, keep, description)->type_name(type);
  }

  void flag(const char* option, const char* name, const char* value,
            const char* description) const {
    command->add_flag_callback(
        option, [&kept = arguments.parameters, name, value] { kept[name] = value; }, description);
  }

  void hand() const {
    command->add_option("hand", arguments.words,
                        "2 to 6 numbers, an exercise as chat takes it, or - to read one a line");
    value("target", "N", "The number to make (default: 24)");
    flag("--pow", "pow", "1", "Allow powers, for up to four numbers");
    flag("--ordered", "ordered", "1", "Keep the numbers in the order given");
    flag("--no-brackets", "brackets", "0", "Use no brackets");
    flag("--no-fractions", "fractions", "0", "Let every step give a whole number");
    value("operators", "SIGNS", "Use only these, as in '+*'");
    value("require", "SIGNS", "Use each of these at least once");
    flag("--subset", "subset", "1", "Not every number need be used");
    flag("--nearest", "nearest", "1", "Without a solution, go for the nearest result");
    flag("--countdown", "countdown", "1", "--subset, --nearest and --no-fractions");
    flag("--missing-card", "missing_card", "1", "One more card, from 1 to 13, is to be found");
  }
};

void add_hand_commands(CLI::App& app, cli::HandArguments& arguments, int& exit_code) {
  const auto add = [&](const char* name, const char* description, auto* run, const char* footer) {
    auto* command = app.add_subcommand(name, description)->footer(footer);
    command->add_flag("--json", arguments.json, "Print one JSON object for each hand");
    command->callback([&, run] { exit_code = run(arguments); });
    return Options{command, arguments};
  };
  const auto solve = add("solve", "List every distinct solution of a hand", cli::solve,
                         "Exits with 0 if solved, 1 if there is no solution, and 2 for bad input.");
  solve.hand();
  solve.command->add_flag("--tricks", arguments.tricks,
                          "With -, look for a trick where there is no solution");

  const auto check = add("check", "Grade an answer", cli::check,
                         "Exits with 0 if it is right, 1 if it is wrong, and 2 for bad input.");
  check.hand();
  check.value("answer", "TEXT", "A formula, steps, or 'no solution'");

  const auto deal = add("deal", "Deal different hands that can be solved", cli::deal,
                        "Exits with 1 if there are fewer such hands than were asked for.");
  deal.value("count", "N", "How many hands (default: 1)");
  deal.value("seed", "N", "The same seed deals the same hands");
  deal.value("level", "LEVEL", "kids, easy, medium, hard or expert");
  deal.value("target", "N", "The number to make (default: 24)");
  deal.value("numbers", "N", "How many in a hand, from 2 to 6 (default: 4)");
  deal.flag("--countdown", "countdown", "1", "Countdown's six tiles, and a target from 101 to 999");
}

void add_setup_command(CLI::App& app, cli::SetupOptions& options, int& exit_code) {
  auto* setup = app.add_subcommand("setup", "Connect a platform, step by step (配置向导)");
  setup->add_option("--language", options.language, "zh or en (default: the system's)");
  setup->add_option("--platform", options.platform,
                    "wechat, qq, onebot, wecom, telegram or discord");
  setup->add_option("--app-id", options.app_id, "The AppID on WeChat or QQ")->type_name("ID");
  setup->add_option("--public-url", options.public_url, "Where people reach this server")
      ->type_name("URL");
  setup->add_option("--folder", options.folder, "Where bot24.toml and the store are kept")
      ->type_name("DIR");
  setup->add_option("--root", options.root, "Install the service's files below this folder")
      ->type_name("DIR");
  setup->add_flag("--yes", options.yes, "Only write the settings: ask, call and install nothing");
  setup->footer("Run again, it keeps what is there. 中文界面：bot24 setup --language zh");
  setup->callback([&] { exit_code = cli::set_up(options); });
}

int run(int argc, char** argv) {
  CLI::App app("A chat bot for the 24 game: make 24 from four numbers with + - * /.", "bot24");
  app.set_version_flag("--version", "bot24 " BOT24_VERSION);
  app.require_subcommand(0, 1);
  int exit_code = cli::exit_ok;

  cli::ConfigFile file;
  const auto add_command = [&](const std::string& name, const std::string& description) {
    auto* command = app.add_subcommand(name, description);
    command->add_option("--config", file, "The settings (default: bot24.toml, if it exists)")
        ->type_name("FILE");
    return command;
  };

  cli::SetupOptions setup_options;
  add_setup_command(app, setup_options, exit_code);

  cli::HandArguments arguments;
  add_hand_commands(app, arguments, exit_code);

  std::string language;
  auto* chat = add_command("chat", "Talk to the bot in the terminal");
  chat->add_option("--language", language, "zh or en (default: the system's)");
  chat->footer("A line such as `ann: 8/(3-8/3)` speaks as ann in a group. Ctrl-D leaves.");
  chat->callback([&] { exit_code = cli::chat_in_terminal(file, language); });

  add_command("serve", "Run the service")->callback([&] { exit_code = cli::serve(file); });

  app.add_subcommand("mcp", "Offer the solver to an AI assistant, on standard input and output")
      ->callback([&] { exit_code = cli::serve_mcp(); });

  bool online = false;
  auto* check = add_command("check-config", "Name each wrong or unknown setting");
  check->add_flag("--online", online, "Also try each credential against its platform");
  check->callback([&] { exit_code = cli::check_config(file, online); });

  add_command("health", "Ask the running service whether it is well")->callback([&] {
    exit_code = cli::check_health(file);
  });

  std::string date;
  auto* daily = add_command("daily", "Print a day's puzzle, and the day before's solution");
  daily->add_option("--date", date, "As 2026-12-25 (default: today in daily.timezone)");
  daily->add_option("--language", language, "zh or en (default: zh)");
  std::optional<std::string> picture;
  daily->add_option("--picture", picture, "Also write the day's cards as a PNG")->type_name("FILE");
  daily->callback([&] { exit_code = cli::print_daily(file, date, language, picture); });

  std::string copy;
  auto* backup = add_command("backup", "Copy the SQLite store, even while the service runs");
  backup->add_option("file", copy, "Where to write the copy")->required();
  backup->callback([&] { exit_code = cli::back_up(file, copy); });

  std::string url;
  auto* migrate = add_command("migrate", "Move the SQLite store to PostgreSQL, and verify it");
  migrate->add_option("--to", url, "An empty database, as postgresql://USER@HOST/DATABASE")
      ->type_name("URL")
      ->required();
  migrate->footer("Stop the service first. The password may come from PGPASSWORD or ~/.pgpass.");
  migrate->callback([&] { exit_code = cli::migrate(file, url); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? cli::exit_ok : cli::exit_bad_input;
  }
  if (!app.get_subcommands().empty()) return exit_code;
  std::cerr << app.help();
  return cli::exit_bad_input;
}

}  // namespace

int main(int argc, char** argv) try {
  // A file size limit must fail the write, as a full disk does, and not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  spdlog::set_default_logger(spdlog::stderr_logger_mt("bot24"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l %v");
  return run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "bot24: " << error.what() << '\n';
  return dynamic_cast<const cli::BadInput*>(&error) ? cli::exit_bad_input : cli::exit_failed;
}
