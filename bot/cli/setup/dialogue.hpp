#pragma once

#include <chrono>

#include "bot/cli/commands.hpp"
#include "bot/cli/terminal.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::cli::setup {

/// Questions and answers on the terminal. Keys are the catalogues' `setup.<key>`.
class Dialogue {
 public:
  using Values = wording::Arguments;

  explicit Dialogue(const std::string& language);

  const wording::Catalogue& catalogue() const { return catalogue_; }
  std::string text(std::string_view key, const Values& values = {}) const;
  /// To be thrown.
  BadInput fault(std::string_view key, const Values& values = {}) const;

  void say(std::string_view key, const Values& values = {});
  void print(const std::string& line) { terminal_.write(line + "\n"); }

  /// The answer, trimmed and with full-width letters made plain. These throw if the input has
  /// ended.
  std::string ask(std::string_view key, const Values& values = {});
  /// For a value that is pasted. A label that was copied along is dropped.
  std::string ask_for_value(std::string_view key, const Values& values = {});
  static bool is_no(const std::string& answer);
  /// Enter gives the usual answer.
  bool confirm(std::string_view key, bool usual, const Values& values = {});

  /// A line, if one is typed within that time. After the input's end it only waits.
  std::optional<std::string> listen(std::chrono::milliseconds at_most);
  bool has_input() const { return has_input_; }

 private:
  std::optional<std::string> read();

  const wording::Catalogues catalogues_;
  const wording::Catalogue& catalogue_;
  Terminal terminal_;
  bool has_input_ = true;
};

}  // namespace bot24::cli::setup
