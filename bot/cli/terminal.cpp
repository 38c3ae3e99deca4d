#include "bot/cli/terminal.hpp"

#include <unistd.h>

#include <clocale>
#include <cwchar>
#include <iostream>

namespace bot24::cli {
namespace {

constexpr int lines_remembered = 500;

const char* prompt_of(EditLine* /*editor*/) { return "> "; }

}  // namespace

std::string system_language() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment.
    const char* locale = std::getenv(variable);
    if (locale != nullptr && *locale != '\0') return std::string(locale).substr(0, 2);
  }
  return "en";
}

Terminal::Terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return;
  // The bot speaks UTF-8, whatever the system's locale says.
  std::setlocale(LC_CTYPE, "C.UTF-8");  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
  earlier_lines_.reset(history_init());
  HistEvent event;
  history(earlier_lines_.get(), &event, H_SETSIZE, lines_remembered);
  editor_.reset(el_init("bot24", stdin, stdout, stderr));
  el_set(editor_.get(), EL_EDITOR, "emacs");
  el_set(editor_.get(), EL_SIGNAL, 1);
  el_set(editor_.get(), EL_PROMPT, prompt_of);
  el_set(editor_.get(), EL_HIST, history, earlier_lines_.get());
  el_set(editor_.get(), EL_CLIENTDATA, this);
  el_wset(editor_.get(), EL_GETCFN, read_character);
}

std::optional<std::string> Terminal::read_line() {
  std::string line;
  if (!editor_) return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  const std::scoped_lock lock(mutex_);
  int size = 0;
  is_editing_ = true;
  // libedit would show the prompt first, and a key that came at once would not be edited.
  el_set(editor_.get(), EL_PREP_TERM, 1);
  const char* typed = el_gets(editor_.get(), &size);
  is_editing_ = false;
  if (typed == nullptr) return std::nullopt;
  line = typed;
  if (line.ends_with('\n')) line.pop_back();
  HistEvent event;
  if (!line.empty()) history(earlier_lines_.get(), &event, H_ENTER, line.c_str());
  return line;
}

void Terminal::write(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  std::cout << (is_editing_ ? "\r\033[K" : "") << text << std::flush;
  if (is_editing_) el_set(editor_.get(), EL_REFRESH);
}

int Terminal::read_character(EditLine* editor, wchar_t* character) {
  Terminal* terminal = nullptr;
  el_get(editor, EL_CLIENTDATA, &terminal);
  terminal->mutex_.unlock();
  std::wint_t typed = WEOF;
  // A resized window interrupts the wait.
  while ((typed = std::fgetwc(stdin)) == WEOF && std::ferror(stdin) != 0 && errno == EINTR)
    std::clearerr(stdin);
  terminal->mutex_.lock();
  *character = static_cast<wchar_t>(typed);
  return typed == WEOF ? 0 : 1;
}

}  // namespace bot24::cli
