#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace bot24::cli::setup {

inline constexpr auto private_file = std::filesystem::perms{0600};
inline constexpr auto public_file = std::filesystem::perms{0644};

/// Empty if there is no such file. Throws BadInput if it cannot be read.
std::string content_of(const std::filesystem::path& file);

/// Whole or not at all, and with its folders. A file that is there keeps its owner and its group's
/// rights. Throws std::system_error.
void write_file(const std::filesystem::path& file, const std::string& content,
                std::filesystem::perms rights);

/// One of the templates in `config/`, with each `@name@` filled in.
std::string from_template(std::string_view name, const std::map<std::string, std::string>& values);

}  // namespace bot24::cli::setup
