configure_file(${CMAKE_CURRENT_LIST_DIR}/windows/jobsmith.rc.in jobsmith.rc @ONLY)
add_library(windows_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/jobsmith.rc)
set_target_properties(windows_resources PROPERTIES AUTOMOC OFF)
foreach(program jobsmith jobsmith-cli jobsmith-askpass)
    target_link_libraries(${program} PRIVATE windows_resources)
endforeach()

# windows/build-package adds the libraries that these need.
install(TARGETS jobsmith jobsmith-cli jobsmith-askpass DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION manual)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME Jobsmith.txt)
