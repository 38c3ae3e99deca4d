#pragma once

#include <histedit.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace bot24::cli {

/// As `zh`, by the locale.
std::string system_language();

/// Standard input and output, with line editing and a history where a person types.
class Terminal {
 public:
  Terminal();

  bool is_interactive() const { return editor_ != nullptr; }

  /// Empty at the end of the input.
  std::optional<std::string> read_line();

  /// From any thread. A line that is being typed moves below the text.
  void write(const std::string& text);

 private:
  static int read_character(EditLine* editor, wchar_t* character);

  std::unique_ptr<History, decltype(&history_end)> earlier_lines_{nullptr, history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
  /// The editor holds it, except while it waits for a key.
  std::mutex mutex_;
  bool is_editing_ = false;
};

}  // namespace bot24::cli
