# Completion of skep, hive and beeline, for bash and for zsh's bashcompinit. A test keeps it equal to their --help.

_skep() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words
  local shell='-e -f -i --hiveconf --hivevar --help --version'
  # Bash makes a word of the = in --outputformat=csv2.
  if [ "$word" = = ]; then word=; elif [ "$before" = = ]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
  [ "$COMP_CWORD" -gt 1 ] || command=
  [[ ${COMP_WORDS[0]} != *beeline ]] || command=beeline

  case $command in
    beeline)
      words="$shell -u -n -p -w --outputformat --delimiterForDSV --showHeader --headerInterval --nullemptystring
        --silent --force --showDbInPrompt"
      ;;
    server)
      words='--host --port --web-port --auth --tls-keystore --tls-password-file --behind-tls-proxy --zookeeper
        --metastore-port --metastore-host --metastore-user --hiveconf --help'
      ;;
    user) words='add passwd remove list --admin --random --help' ;;
    metastore) words='upgrade copy --from --to --replace --hiveconf --help' ;;
    backup) words='--external --hiveconf --help' ;;
    restore) words='--hiveconf --help' ;;
    status) words='--help' ;;
    check) words='-i --together --database --hiveconf --hivevar --help' ;;
    *)
      words="$shell --database --define --silent --verbose"
      [ -n "$command" ] || words+=' --add-plugin --prepare server status user check metastore backup restore'
      ;;
  esac
  case $before in
    --auth) words='password none' ;;
    --outputformat) words='table vertical csv2 tsv2 dsv json jsonfile' ;;
    --add-plugin) words='hadoop hive-udf spark' ;;
    -[efiunpwd] | --hiveconf | --hivevar | --define | --database | --from | --to | --tls-* | --*host | --*port) words= ;;
  esac
  case $command in backup | restore | check) [[ $word == -* ]] || words= ;; esac

  # With no match, the shell offers files.
  # shellcheck disable=SC2207 # The words hold no blanks.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _skep skep hive beeline
