#include "bot/cli/setup/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdio>

#include "bot/cli/commands.hpp"
#include "bot/service/config.hpp"

namespace bot24::cli::setup {

const std::map<std::string_view, std::string_view>& templates();

std::string content_of(const std::filesystem::path& file) try {
  return std::filesystem::exists(file) ? service::Config::read_file(file) : "";
} catch (const std::runtime_error& error) {
  throw BadInput(error.what());
}

void write_file(const std::filesystem::path& file, const std::string& content,
                std::filesystem::perms rights) {
  // Through a link, which would otherwise be replaced.
  const auto target = std::filesystem::weakly_canonical(file);
  std::filesystem::create_directories(target.parent_path());
  std::string draft = target.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(draft.data());
  struct stat old{};
  const bool is_there = ::stat(target.c_str(), &old) == 0;
  const auto mode = static_cast<mode_t>(rights) | (is_there ? old.st_mode & S_IRWXG : 0);
  const bool is_written =
      descriptor >= 0 && (!is_there || ::fchown(descriptor, old.st_uid, old.st_gid) == 0) &&
      ::fchmod(descriptor, mode) == 0 &&
      ::write(descriptor, content.data(), content.size()) == std::ssize(content) &&
      ::fsync(descriptor) == 0 && std::rename(draft.c_str(), target.c_str()) == 0;
  const int cause = errno;
  if (descriptor >= 0) ::close(descriptor);
  if (is_written) return;
  ::unlink(draft.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

std::string from_template(std::string_view name, const std::map<std::string, std::string>& values) {
  std::string text(templates().at(name));
  for (const auto& [key, value] : values) boost::replace_all(text, "@" + key + "@", value);
  return text;
}

}  // namespace bot24::cli::setup
