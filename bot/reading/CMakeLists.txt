bot24_library(reading HEADERS standard LINKS bot24_wording)
target_link_libraries(bot24_reading PRIVATE PkgConfig::utf8proc)
