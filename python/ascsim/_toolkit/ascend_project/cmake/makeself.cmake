# CPack runs this to turn its staging folder into an installer. It then copies the packages that the project has named.
execute_process(COMMAND ascsim-toolkit makeself "${CPACK_TEMPORARY_DIRECTORY}" ${CPACK_EXTERNAL_BUILT_PACKAGES}
                        "${CPACK_INSTALL_PREFIX}/${CPACK_PACKAGE_FILE_NAME}"
                COMMAND_ERROR_IS_FATAL ANY)
