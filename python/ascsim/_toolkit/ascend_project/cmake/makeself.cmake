# CPack runs this to turn its staging folder into an installer.
execute_process(COMMAND ascsim-toolkit makeself "${CPACK_TEMPORARY_DIRECTORY}"
                        "${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}"
                        "${CPACK_INSTALL_PREFIX}/${CPACK_PACKAGE_FILE_NAME}"
                COMMAND_ERROR_IS_FATAL ANY)
