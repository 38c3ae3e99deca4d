#pragma once

#include "bot/store/store.hpp"

namespace bot24::store::sqlite {

std::unique_ptr<Store> open(const Options& options);

/// Makes the file if it is missing, readable by its owner alone.
void create_private_file(const std::string& path);

}  // namespace bot24::store::sqlite
