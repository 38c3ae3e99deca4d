#pragma once

#include <filesystem>

namespace bot24::store::sqlite {

/// Writes a consistent copy of a store, which may be in use. It replaces an earlier backup, and no
/// other file. Throws Failure, with one line for the operator.
void back_up(const std::filesystem::path& store, const std::filesystem::path& copy);

}  // namespace bot24::store::sqlite
