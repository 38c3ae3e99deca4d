#pragma once

#include <optional>
#include <string>

namespace bot24::net {

/// Why a server could not use these two PEM files, naming the one at fault.
std::optional<std::string> find_certificate_fault(const std::string& certificate_file,
                                                  const std::string& key_file);

/// False too for a file that holds no certificate.
bool has_expired(const std::string& certificate_file);

}  // namespace bot24::net
