source: 由脚本计算
where: 点“查看 SQL”可看到脚本和所用查询
